import { DAY, HOUR, iso } from '#core/common/time.ts';
import { NOW } from '#tests/support/launch.ts';
import { rareWord } from './articles.ts';
import { request, startReference } from './client.ts';
import { launchSeeded } from './data-set.ts';
import { count, duration, median, percentile, timed } from './timing.ts';

const SAMPLES = 200;
const WARM_UP = 5;
/** A slow path gets fewer samples, but at least 20. */
const TIME_PER_PATH = 5000;
const ITEMS = '/api/threat-intelligence';
const ago = (span) => iso(Date.parse(NOW) - span);

/** `*` stands for a word that differs each time, and `#` for digits, so that no answer or count is remembered. */
const SEARCH = `${ITEMS}?q=*`;
const PATHS = [
  ITEMS,
  `${ITEMS}?severity=critical`,
  `${ITEMS}?source=feed-7`,
  `${ITEMS}?category=vendor`,
  `${ITEMS}?exploited=true`,
  `${ITEMS}?topic=ransomware`,
  `${ITEMS}?sector=healthcare_public_health`,
  `${ITEMS}?timeRange=30d`,
  `${ITEMS}?timeRange=7d&severity=high&topic=ransomware`,
  `${ITEMS}?updatedSince=${ago(HOUR)}`,
  SEARCH,
  `${ITEMS}?q=ransomware`,
  '/api/search?q=*',
  '/api/search?q=ransomware',
  '/api/stories',
  '/api/stories?unread=true',
  '/api/filters/counts',
  '/api/filters/counts?timeRange=30d',
  '/api/topics/clusters',
  '/api/analytics/threats',
  '/api/overview?severity=critical',
  '/api/vulnerabilities',
  '/api/vulnerabilities?kev=true',
  '/api/vulnerabilities?sort=cvss&minCvss=9',
  '/api/vulnerabilities?sort=epss&minEpss=0.5000#',
  '/api/vulnerabilities?vendor=maker7',
  '/api/vulnerabilities?q=overflow',
  '/api/indicators',
  '/api/indicators?type=domain',
  '/api/indicators?source=list-1',
  '/api/indicators?expired=false',
  `/api/indicators?updatedSince=${ago(DAY)}`,
].filter((path) => path.includes(process.env.BENCH_PATH ?? ''));

/** Words from the 30th to the 330th most common: each is in between 1 in 12 and 1 in 130 of the articles. */
const filled = (path, n) => path.replace('*', rareWord(30 + ((n * 37) % 300))).replace('#', `${n}1`);
const get = (app, path, n) => request(app, filled(path, n), path.includes('unread') ? app.viewer.headers : {});

/** The p95 of each call. They take turns, so that other load on the machine falls on all alike. */
async function p95s(calls, samples = SAMPLES) {
  const times = calls.map(() => []);
  const endAt = performance.now() + (TIME_PER_PATH * samples) / SAMPLES;
  for (let n = 0; n < WARM_UP + samples && (n < WARM_UP + 20 || performance.now() < endAt); n++)
    for (const [side, call] of calls.entries()) times[side].push(await timed(() => call(n)));
  return times.map((side) => percentile(side.slice(WARM_UP), 0.95));
}

async function countRows(scale) {
  const app = await launchSeeded(scale);
  try {
    const rows = new Map();
    for (const path of PATHS) {
      let bytes = 0;
      const { rowsRead } = await app.measure(async () => {
        bytes = await get(app, path, 1);
      });
      rows.set(path, { rowsRead, bytes });
    }
    await get(app, '/api/overview', 0);
    return { rows, warmQueries: (await app.measure(() => get(app, '/api/overview', 0))).calls };
  } finally {
    await app.stop();
  }
}

async function requestsPerSecond(server, path) {
  const [clients, each] = [16, 60];
  const client = async () => {
    for (let n = 0; n < each; n++) await request(server, path);
  };
  return (clients * each * 1000) / (await timed(() => Promise.all(Array.from({ length: clients }, client))));
}

async function againstOneRow(app, reference, what, path, most) {
  const [ours, row] = await p95s([(n) => get(app, path, n), () => request(reference, '/api/row')], 500);
  return {
    what: `${what} (p95, uncached)`,
    target: `at most ${most} times a route that reads one row`,
    measured: `${duration(ours)} against ${duration(row)}: ${(ours / row).toFixed(1)} times`,
    met: ours / row <= most,
  };
}

async function warmOverview(app, reference, queries) {
  const [ours, empty] = [[], []];
  for (let round = 0; round < 5; round++) {
    ours.push(await requestsPerSecond(app, '/api/overview'));
    empty.push(await requestsPerSecond(reference, '/api/empty'));
  }
  const share = median(ours) / median(empty);
  return {
    what: 'Public Overview, warm, 16 clients',
    target: "no D1 read; half an empty route's requests a second",
    measured: `${queries} queries; ${count(median(ours))} a second against ${count(median(empty))}: ${share.toFixed(2)}`,
    met: queries === 0 && share >= 0.5,
  };
}

export default async function reads() {
  const counted = [await countRows(1), await countRows(10)];
  const built = { scriptPath: 'dist/worker.js' };
  const [usual, large, reference] = [
    await launchSeeded(1, built),
    await launchSeeded(10, built),
    await startReference(),
  ];
  try {
    const scaling = [];
    for (const path of PATHS) {
      const [small, big] = await p95s([(n) => get(usual, path, n), (n) => get(large, path, n)]);
      const [few, many] = counted.map(({ rows }) => rows.get(path));
      const growth = many.bytes / few.bytes;
      const answer = growth > 1.5 ? `, for an answer ${growth.toFixed(1)} times as large` : '';
      scaling.push({
        what: `\`${path
          .replace('*', '<word>')
          .replace(/0+#/, '')
          .replace(/=\d{4}-.*/, '=…')}\` at ten times the size`,
        target: '1.5 times the p95, and the rows for the same page',
        measured: `${duration(small)} to ${duration(big)} (${(big / small).toFixed(1)}); ${count(few.rowsRead)} to ${count(many.rowsRead)} rows${answer}`,
        met: big <= 1.5 * small && many.rowsRead <= 1.5 * few.rowsRead * (answer ? growth : 1),
      });
    }
    return [
      await againstOneRow(usual, reference, 'Newest 50 items', ITEMS, 3),
      await againstOneRow(usual, reference, 'Text search, 50 items and their total', SEARCH, 5),
      await againstOneRow(usual, reference, 'Text search, the best 10 of every kind', '/api/search?q=*', 5),
      await warmOverview(usual, reference, counted[1].warmQueries),
      ...scaling,
    ];
  } finally {
    await Promise.all([usual.stop(), large.stop(), reference.stop()]);
  }
}
