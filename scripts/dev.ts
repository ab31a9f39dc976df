// `npm run dev`: Vite serves the client with hot reload, in front of a Worker that restarts when its code changes.
import { context } from 'esbuild';
import { createServer } from 'vite';
import { exitWith } from './exit.ts';
import { buildAll, buildLocalConfig, workerBuildOptions } from './local/build.ts';
import { parseOptions, type StartOptions, USAGE } from './local/options.ts';
import { inProject } from './local/project.ts';
import { type LocalRun, runLocally } from './local/run.ts';

async function serveClient(port: number, workerPort: number): Promise<void> {
  const proxy = { '^/(api/|taxii2|rss\\.xml)': { target: `http://127.0.0.1:${workerPort}` } };
  const vite = await createServer({
    configFile: inProject('vite.config.ts'),
    server: { host: '127.0.0.1', port, strictPort: true, proxy },
  });
  await vite.listen();
}

async function watchWorker(options: StartOptions, onStarted: () => void): Promise<void> {
  let running: LocalRun | undefined;
  async function restart(): Promise<void> {
    await running?.stop();
    await buildLocalConfig();
    running = await runLocally(options);
    onStarted();
  }
  const watcher = await context({
    ...workerBuildOptions('functions/index.ts', 'dist/worker.js'),
    plugins: [
      { name: 'restart', setup: (build) => build.onEnd(({ errors }) => (errors.length > 0 ? undefined : restart())) },
    ],
  });
  await watcher.watch();
}

async function develop(args: string[]): Promise<void> {
  const options = parseOptions(args);
  if (options.help) return console.log(USAGE);
  const workerPort = options.port + 1;
  const publicUrl = `http://localhost:${options.port}`;
  await buildAll();
  process.env.NODE_ENV = 'development';
  process.env.PUBLIC_URL = publicUrl;
  await serveClient(options.port, workerPort);
  // Last on the screen, because the Worker's own address serves the client as it was built.
  await watchWorker({ ...options, port: workerPort }, () => console.log(`\nOpen ${publicUrl} for hot reload.`));
}

await develop(process.argv.slice(2)).catch(exitWith);
