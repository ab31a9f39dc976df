import { setTimeout as sleep } from 'node:timers/promises';
import { inProject } from '#scripts/local/project.ts';
import { launchWatchfloor } from '#tests/support/launch.ts';
import { inspectWorker } from './inspector.ts';
import { duration, megabytes, timed } from './timing.ts';

const INDICATORS = 500_000;
const PER_INSERT = 50_000;
const MEMORY_LIMIT = 128 * 2 ** 20;
// Loaded after project.ts, which keeps it from calling Cloudflare.
const wrangler = await import('wrangler');
const CPU_LIMIT = wrangler.unstable_readConfig({ config: inProject('wrangler.toml') }).limits.cpu_ms;

async function seed(app) {
  const now = app.now();
  for (let first = 0; first < INDICATORS; first += PER_INSERT) {
    await app.sql(`with recursive counter(n) as (select ${first} union all select n + 1 from counter limit ${PER_INSERT})
      insert into indicators (seq, value, source_id, type, is_private, tlp, added_at, first_seen, last_seen, expires_at,
        confidence, blockable, threat, reference, tags)
      select ${now}000 + n, 'https://host' || n || '.example.org/files/' || n || '/update.exe', 'urlhaus-online', 'url', 0, 'CLEAR',
        ${now}, ${now} - n, ${now}, ${now + 5e9}, 75, 1, 'Examplebot', 'https://tracker.example.org/url/' || n, '["elf","botnet"]'
      from counter`);
  }
}

/** Reads the whole file, stalling once as a slow client would. */
async function download(app, format: string) {
  const response = await app.viewer.raw('GET', `/api/export/indicators?format=${format}`, undefined, {
    'accept-encoding': 'identity',
  });
  let [bytes, lines] = [0, 0];
  for await (const chunk of response.body) {
    if (bytes === 0) await sleep(5000);
    bytes += chunk.length;
    for (let at = chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) lines++;
  }
  if (lines < INDICATORS) throw new Error(`The ${format} export has only ${lines} lines.`);
  return bytes;
}

export default async function exportBench() {
  const app = await launchWatchfloor({ scriptPath: 'dist/worker.js', inspectorPort: 0 });
  try {
    await seed(app);
    const worker = await inspectWorker(app);
    const rows = [];
    for (const format of ['csv', 'json', 'stix']) {
      await worker.dropGarbage();
      let [bytes, elapsed] = [0, 0];
      const { peakBytes, cpuMs } = await worker.watch(async () => {
        elapsed = await timed(async () => {
          bytes = await download(app, format);
        });
      });
      rows.push({
        what: `Export 500,000 indicators as ${format}`,
        target: `under 128 MB and ${CPU_LIMIT / 1000} s of CPU`,
        measured: `${megabytes(peakBytes)} at the peak; ${megabytes(bytes)} in ${duration(elapsed)}, ${duration(cpuMs)} of CPU`,
        met: peakBytes < MEMORY_LIMIT && cpuMs < CPU_LIMIT,
      });
    }
    worker.close();
    return rows;
  } finally {
    await app.stop();
  }
}
