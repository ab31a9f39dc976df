import { beforeAll, describe, expect, test } from 'vitest';
import { vulnerabilityDetail } from '#core/vulnerabilities/shapes.ts';
import { CRITICAL_VECTOR, loadNvd, nvdFlaw } from '#tests/support/cve-documents.ts';
import { kevEntry, publishKev } from '#tests/support/feeds.ts';
import { useWatchfloor } from '#tests/support/watchfloor.ts';

const app = useWatchfloor();
/** Enough for a word in all of them to count as common. */
const COUNT = 2100;
const idOf = (n: number) => `CVE-2026-${10_000 + n}`;
const ids = async (query: string) =>
  (await app.visitor.all(`/api/vulnerabilities?${query}`, 'vulnerabilities', 500)).map(({ id }) => id);

beforeAll(async () => {
  await publishKev(app, '2026.08.21', [
    kevEntry(idOf(1), {
      vendorProject: 'Palo Alto Networks',
      dueDate: '2026-08-24',
      knownRansomwareCampaignUse: 'Known',
    }),
    kevEntry(idOf(2), { dateAdded: '2026-08-21', vulnerabilityName: '=HYPERLINK("x")' }),
  ]);
  const metrics = (n: number) =>
    n % 100 ? { cvssMetricV31: [{ cvssData: { vectorString: CRITICAL_VECTOR, baseScore: (n % 100) / 10 } }] } : {};
  await loadNvd(
    app,
    Array.from({ length: COUNT }, (_, n) =>
      nvdFlaw(idOf(n), n === 5 ? 'paloaltonetworks:zebra' : 'acme:gate', '2', { metrics: metrics(n) }),
    ),
  );
});

describe('the list', () => {
  test.each(['sort=published', 'sort=cvss', 'sort=epss&order=asc', 'sort=vendor'])(
    '%s gives every CVE once',
    async (query) => {
      const listed = await ids(query);
      expect([listed.length, new Set(listed).size]).toEqual([COUNT, COUNT]);
    },
  );

  test.each([
    ['kev=true', [2, 1]],
    ['sort=due&order=asc', [1, 2]],
    ['ransomware=true', [1]],
    ['dueFrom=2026-08-21&dueBy=2026-08-28', [1]],
    ['vendor=palo alto&sort=cvss', [5, 1]],
    ['q=zebr', [5]],
    [`q=${idOf(7).toLowerCase()}`, [7]],
    ['q="*(', []],
  ])('%s', async (query, numbers) => expect(await ids(query)).toEqual(numbers.map(idOf)));

  test.each(['sort=published', 'sort=cvss&order=asc', 'sort=vendor', 'minCvss=0.1'])(
    'a word that every CVE holds leaves the order of %s as it is',
    async (query) => expect(await ids(`${query}&q=flaw`)).toEqual(await ids(query)),
  );

  test('does not count an unscored CVE as scoring zero', async () => {
    expect((await app.visitor.get('/api/vulnerabilities?minCvss=0')).total).toBe(COUNT - COUNT / 100);
  });

  test.each(['sort=published', 'sort=cvss', 'sort=vendor', 'kev=true&sort=epss&order=asc'])(
    '%s reads rows for its page only',
    async (query) => {
      const { nextCursor } = await app.visitor.get(`/api/vulnerabilities?${query}&limit=1`);
      const usage = await app.measure(() =>
        app.visitor.get(`/api/vulnerabilities?${query}&limit=10&cursor=${nextCursor}`),
      );
      // The total adds up one row for each CVSS score.
      expect(usage.rowsRead).toBeLessThan(100 + 101);
    },
  );
});

test('a CVE’s detail has the documented shape', async () => {
  const detail = await app.visitor.get(`/api/vulnerabilities/${idOf(1)}`);
  expect(vulnerabilityDetail.parse(detail)).toEqual(detail);
  expect(detail).toMatchObject({
    priority: 10,
    decision: 'act',
    exploitabilityMetrics: { ransomwareAssociation: true, timeToExploit: 10 },
  });
});

describe('bulk check', () => {
  const text = `Host;Finding\nweb1;${idOf(15)}\nweb1;${idOf(100)}\nweb2;${idOf(2).toLowerCase()}, CVE-1999-0001\nweb3;${idOf(15)}`;

  test('ranks a scanner’s export, lists what it does not know, and stores nothing', async () => {
    const usage = await app.measure(async () => {
      const { vulnerabilities, unknown } = await app.visitor.post(
        '/api/vulnerabilities/check',
        Buffer.from(`\ufeff${text}`, 'utf16le'),
      );
      expect([vulnerabilities.map(({ id }) => id), unknown]).toEqual([[2, 100, 15].map(idOf), ['CVE-1999-0001']]);
    });
    expect(usage.rowsWritten).toBe(0);
  });

  test('downloads as CSV in which a publisher’s text is no formula', async () => {
    const lines = (await app.visitor.call('POST', '/api/vulnerabilities/check?format=csv', text)).text
      .trim()
      .split('\r\n');
    expect(lines).toHaveLength(5);
    expect(lines[1]).toContain(`"'=HYPERLINK`);
  });

  test('refuses more than it will rank', async () => {
    const many = Array.from({ length: 5001 }, (_, n) => idOf(n)).join(' ');
    expect(await app.visitor.call('POST', '/api/vulnerabilities/check', many)).toMatchObject({
      status: 413,
      error: expect.stringContaining('at most 5,000'),
    });
  });
});
