import { execFile, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { feedUrl } from '#tests/support/feeds.ts';
import { launchWatchfloor, NOW } from '#tests/support/launch.ts';
import { startPublishers } from '#tests/support/publishers.ts';
import { feedOf } from './articles.ts';
import { count, duration, median, timed } from './timing.ts';

const FEEDS = Array.from({ length: 60 }, (_, n) => ({
  id: `feed-${n}`,
  body: Buffer.from(feedOf(n, Date.parse(NOW))),
}));
const LATENCY = 200;
const RUNS = 7;
/** Watchfloor asks a host at most once a second. */
const PACING = 1100;

function serveFeeds(publishers, latency) {
  for (const { id, body } of FEEDS) publishers.serve(feedUrl(id), latency ? () => sleep(latency, body) : body);
}

async function runPeer(publishers) {
  const home = mkdtempSync(join(tmpdir(), 'watchfloor-peer-'));
  writeFileSync(join(home, 'urls'), FEEDS.map(({ id }) => feedUrl(id).replace('https:/', publishers.url)).join('\n'));
  writeFileSync(join(home, 'cfg'), 'reload-threads 6\n');
  let stored;
  const reload = async () => {
    const options = { cwd: home, env: { PATH: process.env.PATH, HOME: home, LANG: 'C.UTF-8' } };
    const args = '-u urls -c cache.db -C cfg -x reload print-unread'.split(' ');
    stored = Number.parseInt((await promisify(execFile)('newsboat', args, options)).stdout, 10);
  };
  try {
    serveFeeds(publishers, LATENCY);
    const first = await timed(reload);
    serveFeeds(publishers, 0);
    const unchanged = [await timed(reload), await timed(reload), await timed(reload)];
    return { first, unchanged: median(unchanged), stored };
  } finally {
    rmSync(home, { recursive: true });
  }
}

async function withFeeds(publishers, scriptPath, work) {
  const app = await launchWatchfloor({ scriptPath, mirror: publishers.url });
  try {
    for (const { id } of FEEDS) await app.admin.post('/api/sources', { id, name: id, url: feedUrl(id) });
    // As in a running install, where each item also counts towards its time ranges.
    await app.runJob('totals');
    return await work(app, async () => {
      await sleep(PACING);
      await app.sql('update sources set next_run_at = 0');
    });
  } finally {
    await app.stop();
  }
}

function runWatchfloor(publishers) {
  return withFeeds(publishers, 'dist/worker.js', async (app, makeDue) => {
    serveFeeds(publishers, LATENCY);
    const startedAt = app.now();
    const withStories = await timed(() => app.runJob('ingest'));
    // A fetch's duration ends when its items are classified, stored and indexed.
    const [{ endedAt }] = await app.sql('select max(at + duration) as endedAt from fetch_log');
    serveFeeds(publishers, 0);
    const unchanged = [];
    for (let run = 0; run < 3; run++) {
      await makeDue();
      const before = publishers.requests.length;
      unchanged.push(await timed(() => app.runJob('ingest')));
      if (publishers.requests.length - before !== FEEDS.length) throw new Error('A refresh left feeds out.');
    }
    const { total } = await app.admin.get('/api/threat-intelligence');
    return { first: endedAt - startedAt, withStories, unchanged: median(unchanged), stored: total };
  });
}

function countUnchanged(publishers) {
  return withFeeds(publishers, undefined, async (app, makeDue) => {
    await app.runJob('ingest');
    await makeDue();
    const { calls, statements } = await app.measure(() => app.runJob('ingest'));
    const toItems = statements.filter(({ sql }) => /\bitems\b/.test(sql));
    return { calls, itemRows: toItems.reduce((sum, { written }) => sum + written, 0) };
  });
}

export default async function ingest() {
  const hasPeer = !spawnSync('newsboat', ['-v']).error;
  const publishers = await startPublishers();
  try {
    const [ours, theirs] = [[], []];
    for (let run = 0; run < RUNS; run++) {
      ours.push(await runWatchfloor(publishers));
      if (hasPeer) theirs.push(await runPeer(publishers));
    }
    const { calls, itemRows } = await countUnchanged(publishers);
    const of = (runs, field) => median(runs.map((run) => run[field]));
    if (hasPeer && of(ours, 'stored') !== of(theirs, 'stored'))
      throw new Error(`Watchfloor stored ${of(ours, 'stored')} items, and newsboat ${of(theirs, 'stored')}.`);
    const speed = (field) => of(theirs, field) / of(ours, field);
    const beside = (field) =>
      hasPeer
        ? `${duration(of(ours, field))} against ${duration(of(theirs, field))}: ${speed(field).toFixed(2)} times its speed`
        : `${duration(of(ours, field))}; newsboat is not installed, so there is no ratio`;
    const megabytes = (FEEDS.reduce((sum, { body }) => sum + body.length, 0) / 1e6).toFixed(1);
    return [
      {
        what: `First ingest of 60 feeds (${megabytes} MB, ${count(of(ours, 'stored'))} items) at ${LATENCY} ms latency, indexed and classified`,
        target: 'ahead of newsboat with 6 threads',
        measured: beside('first'),
        met: hasPeer ? speed('first') > 1 : undefined,
      },
      {
        what: 'The whole job, which then groups stories and raises alerts',
        measured: duration(of(ours, 'withStories')),
      },
      {
        what: 'An unchanged refresh, no added latency',
        target: "2 times newsboat's speed, no item row written",
        measured: `${beside('unchanged')}; ${itemRows} item rows written, ${calls} queries`,
        met: hasPeer ? speed('unchanged') >= 2 && itemRows === 0 : undefined,
      },
    ];
  } finally {
    publishers.close();
  }
}
