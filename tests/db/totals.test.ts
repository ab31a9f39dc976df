import { gzipSync } from 'node:zlib';
import { beforeAll, describe, expect, test } from 'vitest';
import { DAY, HOUR } from '#core/common/time.ts';
import { EPSS_URL, epssFile, loadNvd, nvdCve, nvdFlaw } from '#tests/support/cve-documents.ts';
import { kevEntry, publishFeed, publishKev } from '#tests/support/feeds.ts';
import { foxRow, publishList } from '#tests/support/indicators.ts';
import { NOW } from '#tests/support/launch.ts';
import { useWatchfloor } from '#tests/support/watchfloor.ts';

const app = useWatchfloor();
const START = Date.parse(NOW);

function publishArticles(source, hoursOld, settings = {}) {
  const articles = Array.from({ length: 40 }, (_, n) => ({
    guid: `${source}-${n}`,
    title: `${n % 3 ? 'Phishing' : 'Ransomware'} report ${source}${n}`,
    description: n % 4 ? `It hit ${n % 2 ? 'hospitals' : 'a hospital'}.` : `It used CVE-2026-${1000 + n}.`,
    category: n % 5 ? 'news' : 'high',
    pubDate: new Date(START - hoursOld(n) * HOUR).toUTCString(),
  }));
  return publishFeed(app, source, articles, settings);
}

function publishScores(day, scores) {
  app.publishers.serve(EPSS_URL, gzipSync(epssFile(day, scores)));
  return app.refresh('epss');
}

const fox = (...hosts) => ({ query_status: 'ok', data: hosts.map((host, n) => foxRow(n, `${host}.example`)) });
const expire = (source, host, at) =>
  app.sql('update indicators set expires_at = ? where source_id = ? and value = ?', at, source, `${host}.example`);

async function moveTotalsTo(instant) {
  await app.setClock(instant);
  await app.runJob('totals');
  await app.setClock(START + HOUR);
}

// Records arrive out of date order, and are then edited, re-rated, hidden and deleted, all while the totals stand.
beforeAll(async () => {
  await app.runJob('totals');
  await publishArticles('recent', (n) => n * 7);
  await publishArticles('hidden', (n) => n * 11);
  await publishArticles('archive', (n) => 100 + n * 50);
  await publishArticles('recent', (n) => ((n * 13) % 40) * 9);
  await app.admin.patch('/api/sources/archive', { category: 'vendor' });

  await publishKev(app, '2026.08.21', [kevEntry('CVE-2026-1004'), kevEntry('CVE-2026-1008')]);
  const flaws = ['1004', '1012', '1020'].map((number) => nvdFlaw(`CVE-2026-${number}`, 'maker:tool', '2.0'));
  await loadNvd(app, [...flaws, nvdCve('CVE-2026-1016', { metrics: {} })]);
  await publishScores('2026-08-20', { 'CVE-2026-1004': 0.1, 'CVE-2026-1012': 0.9, 'CVE-2026-1020': 0.29 });
  await publishScores('2026-08-21', { 'CVE-2026-1004': 0.571, 'CVE-2026-1012': 0.578, 'CVE-2026-1020': 0.29 });

  await publishList(app, 'open', 'indicators', fox('one', 'two', 'three', 'five', 'six'));
  await publishList(app, 'closed', 'indicators', fox('two', 'four', 'five'));
  for (const id of ['hidden', 'closed']) await app.admin.patch(`/api/sources/${id}`, { private: true });
  await app.sql('delete from items where seq % 9 = 0');
  await app.sql(`delete from indicators where value = 'four.example'`);
  await expire('open', 'two', START - DAY);
  await expire('open', 'three', 1);
  await expire('open', 'five', START + HOUR / 2);
  await expire('closed', 'five', START + DAY);
  await expire('open', 'six', START + 2 * DAY);
});

const LISTS = {
  'threat-intelligence': [
    ...['', 'severity=high', 'exploited=true', 'source=recent', 'category=vendor', 'topic=phishing&severity=high'],
    ...['timeRange=24h', 'timeRange=7d&exploited=false', 'since=2026-08-18', 'timeRange=30d&category=vendor'],
    ...[
      'timeRange=7d&topic=ransomware',
      'timeRange=7d&sector=healthcare_public_health',
      'topic=phishing&source=recent',
    ],
    ...['q=ransomware', 'q=hospital', 'q=hosp', 'q=recent', 'q="hospital"', 'q=phishing hosp', 'q=hosp&timeRange=7d'],
  ],
  vulnerabilities: ['', 'minCvss=9', 'minEpss=0.29', 'minEpss=0.575', 'vendor=maker', 'q=flaw', 'q=numb&kev=true'],
  indicators: ['', 'source=open', 'expired=true', 'expired=false', 'expired=false&type=domain'],
};

describe.each([
  ['an hour behind', () => app.setClock(START + HOUR)],
  ['days ahead', () => moveTotalsTo(START + 3 * DAY)],
  ['weeks behind', () => moveTotalsTo(START - 20 * DAY)],
  ['at the clock', () => moveTotalsTo(START + HOUR)],
])('with the running totals %s', (_, move) => {
  beforeAll(move);

  describe.each(['visitor', 'viewer'])('for a %s', (role) => {
    test.each(Object.entries(LISTS))('each total of %s is the number of rows on its pages', async (list, queries) => {
      for (const query of queries) {
        const path = `/api/${list}?${query}`;
        const { total } = await app[role].get(path);
        expect(total, path).toBeGreaterThan(0);
        expect(await app[role].all(path, list === 'threat-intelligence' ? 'threats' : list), path).toHaveLength(total);
      }
    });

    test('the breakdowns of a time range are those of its items', async () => {
      const items = await app[role].all('/api/threat-intelligence?timeRange=7d', 'threats');
      const countsBy = (field) =>
        Object.fromEntries(Array.from(Map.groupBy(items, field), ([key, group]) => [key, group.length]));
      const analytics = await app[role].get('/api/analytics/threats?timeRange=7d');
      expect(analytics.byCategory).toEqual(countsBy((item) => item.category));
      expect(analytics.bySource).toEqual(countsBy((item) => item.sourceId));
      const { severityLevels } = await app[role].get('/api/filters/counts?timeRange=7d');
      expect(severityLevels).toMatchObject(countsBy((item) => item.severity));
    });
  });
});

describe.each(['visitor', 'viewer'])('for a %s', (role) => {
  test.each([
    ['phishing', /^Phishing/],
    ['hospital', /hospital/],
    ['recent', /recent\d/],
  ])('a search for %s finds every longer word too, and pages in date order', async (word, pattern) => {
    const all = await app[role].all('/api/threat-intelligence', 'threats');
    const found = await app[role].all(`/api/threat-intelligence?q=${word}`, 'threats', 4);
    expect(found).toEqual(all.filter(({ title, description }) => pattern.test(`${title} ${description}`)));
  });
});

test('KEV additions by month follow entries that move', async () => {
  const moved = kevEntry('CVE-2026-1012', { dateAdded: '2026-07-01', knownRansomwareCampaignUse: 'Known' });
  await publishKev(app, '2026.08.22', [
    kevEntry('CVE-2026-1004'),
    kevEntry('CVE-2026-1008', { dateAdded: '2026-07-02' }),
    moved,
  ]);
  expect((await app.visitor.get('/api/analytics/threats')).exploitedByMonth).toEqual([
    { month: '2026-07', added: 2, ransomware: 1 },
    { month: '2026-08', added: 1, ransomware: 0 },
  ]);
});

test("a private source's records are not counted for a visitor", async () => {
  expect((await app.visitor.get('/api/indicators?source=closed')).total).toBe(0);
  expect((await app.viewer.get('/api/indicators?source=closed')).total).toBe(2);
  expect((await app.visitor.get('/api/threat-intelligence?q=hidden')).total).toBe(0);
  expect((await app.viewer.get('/api/threat-intelligence?q=hidden')).total).toBeGreaterThan(0);
});
