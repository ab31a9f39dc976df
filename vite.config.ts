import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import react from '@vitejs/plugin-react';
import { build } from 'esbuild';
import { defineConfig, type Plugin } from 'vite';
import { mapOrigins, pageHeaders } from './core/map/street-style.ts';

const projectFile = (name: string): string => readFileSync(`${import.meta.dirname}/${name}`, 'utf8');
const hashOf = (text: string): string => createHash('sha256').update(text).digest('hex');

/** Static assets do not pass through the Worker, so they get its headers from a `_headers` file. */
function assetHeaders(): Plugin {
  const headers = pageHeaders(mapOrigins(process.env.VITE_MAP_STYLE_URL, process.env.MAP_ORIGINS));
  const security = Object.entries(headers).map(([name, value]) => `  ${name}: ${value}`);
  const source = ['/*', ...security, '/assets/*', '  Cache-Control: public, max-age=31536000, immutable', ''].join(
    '\n',
  );
  return {
    name: 'asset-headers',
    generateBundle() {
      this.emitFile({ type: 'asset', fileName: '_headers', source });
    },
  };
}

/** One small classic script that shares nothing with the app's chunks. */
async function bundleAlone(entry: string, constants: Record<string, unknown>): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [`${import.meta.dirname}/${entry}`],
    bundle: true,
    minify: true,
    write: false,
    define: Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)])),
  });
  return outputFiles[0]?.text ?? '';
}

/** Vite would fold web/early.ts into the app's script. It has to run before that arrives, and before the first paint. */
function earlyScript(): Plugin {
  let fileName = '';
  return {
    name: 'early-script',
    apply: 'build',
    async buildStart() {
      const source = await bundleAlone('web/early.ts', { 'import.meta.env': this.environment.config.env });
      fileName = `assets/early-${hashOf(source).slice(0, 8)}.js`;
      this.emitFile({ type: 'asset', fileName, source });
    },
    transformIndexHtml: {
      order: 'pre',
      handler: (html) => html.replace('type="module" src="/early.ts"', `vite-ignore src="/${fileName}"`),
    },
  };
}

/** What the app needs of web/public. */
const KEPT_PUBLIC_FILES = ['icon.svg', 'basemap/counties.json', 'basemap/states.json', 'basemap/world.json'];

/** The service worker holds the names of this release's files, so it changes whenever they do. */
function serviceWorker(): Plugin {
  return {
    name: 'service-worker',
    enforce: 'post',
    async generateBundle(_options, bundle) {
      const assets = Object.keys(bundle).filter((name) => name.startsWith('assets/'));
      const contents = ['index.html', ...KEPT_PUBLIC_FILES.map((name) => `public/${name}`)].map((name) =>
        projectFile(`web/${name}`),
      );
      const source = await bundleAlone('web/service-worker/main.ts', {
        RELEASE: hashOf([...assets, ...contents].join()).slice(0, 12),
        FILES: ['', ...KEPT_PUBLIC_FILES, ...assets].map((name) => `/${name}`),
      });
      this.emitFile({ type: 'asset', fileName: 'service-worker.js', source });
    },
  };
}

export default defineConfig({
  root: `${import.meta.dirname}/web`,
  plugins: [react(), earlyScript(), assetHeaders(), serviceWorker()],
  define: {
    'import.meta.env.VITE_VERSION': JSON.stringify(JSON.parse(projectFile('package.json')).version),
    'import.meta.env.VITE_LICENSE': JSON.stringify(projectFile('LICENSE')),
  },
  build: {
    license: { fileName: 'third-party-licenses.txt' },
    outDir: '../dist/web',
    emptyOutDir: true,
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1500,
    reportCompressedSize: false,
  },
});
