import { describe, expect, test } from 'vitest';
import { DAY } from '#core/common/time.ts';
import { foxRow, publishList } from '#tests/support/indicators.ts';
import { useWatchfloor } from '#tests/support/watchfloor.ts';

const app = useWatchfloor();
const lookUp = (caller, text) => caller.post('/api/indicators/lookup', text);
const blocklist = async (caller, name) =>
  (await caller.call('GET', `/api/blocklists/${name}`)).text.split('\n').slice(0, -1).sort();
const fox = {
  data: [
    foxRow(1, '192.0.2.1:443'),
    foxRow(2, '192.0.2.1:8443', { confidence_level: 100 }),
    foxRow(3, 'bad.example'),
    foxRow(4, 'old.example', { first_seen: '2020-01-01 00:00:00 UTC' }),
    foxRow(5, 'https://github.com/example/bad.exe'),
    foxRow(6, 'http://drop.example/a'),
    foxRow(7, 'shop.example', { is_compromised: true }),
    foxRow(8, '???'),
  ],
};

test('a list fills the store, and its rows stay out of the article feed', async () => {
  const { data } = await publishList(app, 'fox', 'indicators', fox);
  expect(data).toMatchObject({ added: 7, source: { itemCount: 7, dropped: [{ count: 1 }] } });
  expect((await app.visitor.get('/api/indicators')).total).toBe(6);
  expect((await app.visitor.get('/api/threat-intelligence')).total).toBe(0);

  const rows = await app.visitor.all('/api/threat-intelligence?source=fox', 'threats', 3);
  expect(rows).toHaveLength(7);
  expect(rows[0]).toMatchObject({ ioc: '192.0.2.1:443', malware: 'Examplebot', confidence: 75, source: 'List fox' });
  expect(await app.visitor.get(`/api/threat-intelligence/${rows[0].id}`)).toEqual({ ...rows[0], cveDetails: [] });
  expect((await app.visitor.call('GET', '/api/threat-intelligence?source=fox&severity=high')).error).toMatch(
    /^severity: /,
  );
});

test('a file that changed elsewhere rewrites none of its old rows', async () => {
  const before = await app.sql('select seq from indicators order by seq');
  const { data } = await publishList(app, 'fox', 'indicators', { data: [...fox.data, foxRow(9, '198.51.100.0/24')] });
  expect(data).toMatchObject({ added: 1, updated: 0 });
  expect((await app.sql('select seq from indicators order by seq')).slice(0, -1)).toEqual(before);
});

test('a private source adds nothing to what a visitor learns', async () => {
  await publishList(app, 'paid', 'url-list', 'bad.example\nsecret.example\nhttp://secret-host.example/x', {
    private: true,
  });
  const sourcesOf = async (caller) =>
    (await lookUp(caller, 'bad.example secret.example secret-host.example')).matches.map(({ hits }) =>
      hits[0].indicator.sources.map(({ id }) => id),
    );
  expect(await sourcesOf(app.visitor)).toEqual([['fox']]);
  expect(await sourcesOf(app.viewer)).toEqual([['fox', 'paid'], ['paid'], ['paid']]);
  expect((await app.visitor.get('/api/threat-intelligence?source=paid')).total).toBe(0);

  for (const [caller, total] of [
    [app.visitor, 7],
    [app.viewer, 9],
  ]) {
    expect((await caller.get('/api/indicators')).total).toBe(total);
    expect(await caller.all('/api/indicators', 'indicators', 2)).toHaveLength(total);
  }
});

test('a URL in the middle of a CSV row is one value with one hit, and a listed URL may hold a comma', async () => {
  const row = await lookUp(app.visitor, 'web,https://bad.example/a,2026-08-21');
  expect([row.checked, row.matches.map(({ value }) => value)]).toEqual([1, ['https://bad.example/a']]);

  await publishList(app, 'commas', 'url-list', 'http://comma.example/a,b', { private: true });
  const { matches } = await lookUp(app.viewer, 'http://comma.example/a,b');
  expect(matches).toMatchObject([{ value: 'http://comma.example/a,b', hits: [{ relation: 'exact' }] }]);
});

test('a pasted log shows each hit and why', async () => {
  const log = [
    'deny 192.0.2[.]1:443 -> 10.0.0.5',
    'GET hxxp://cdn.bad[.]example/x.js from 198.51.100.77',
    'dns drop.example github.com https://github.com/example/good',
    'dns old.example',
  ].join('\n');
  const { checked, matches } = await lookUp(app.visitor, log);
  expect(checked).toBe(8);
  expect(
    matches.map(({ line, hits: [hit] }) => [line, hit.relation, hit.indicator.defanged, hit.indicator.expired]),
  ).toEqual([
    [1, 'exact', '192[.]0[.]2[.]1', false],
    [2, 'parent_domain', 'bad[.]example', false],
    [2, 'network', '198[.]51[.]100[.]0/24', false],
    [3, 'url_on_host', 'hxxp://drop[.]example/a', false],
    [4, 'exact', 'old[.]example', true],
  ]);
  expect(matches[0].hits[0].indicator).toMatchObject({
    confidence: 100,
    tlp: 'CLEAR',
    firstSeen: '2026-08-21T10:00:00.000Z',
  });
});

test('a look-up of too many values is refused, with the limit', async () => {
  const text = Array.from({ length: 10_001 }, (_, n) => `h${n}.example`).join('\n');
  expect(await app.visitor.call('POST', '/api/indicators/lookup', text)).toMatchObject({
    status: 413,
    error: /10,000/,
  });
});

test('the list filters by type, source and expiry', async () => {
  const values = async (query) => {
    const { indicators, total } = await app.viewer.get(`/api/indicators?${query}`);
    expect(total).toBe(indicators.length);
    return indicators.map(({ value }) => value).sort();
  };
  expect(await values('type=ip,cidr')).toEqual(['192.0.2.1', '198.51.100.0/24']);
  expect(await values('source=paid&type=domain')).toEqual(['bad.example', 'secret.example']);
  expect(await values('expired=true')).toEqual(['old.example']);
  expect(await values('timeRange=24h&source=fox&type=domain')).toEqual(['bad.example', 'shop.example']);
});

describe('blocklists', () => {
  test('hold only what is live, blockable and visible', async () => {
    expect(await blocklist(app.visitor, 'domain.txt')).toEqual(['bad.example']);
    expect(await blocklist(app.viewer, 'domain')).toEqual(['bad.example', 'secret.example']);
    expect(await blocklist(app.viewer, 'domain?minConfidence=50')).toEqual(['bad.example']);
    expect(await blocklist(app.visitor, 'url')).toEqual([
      'http://drop.example/a',
      'https://github.com/example/bad.exe',
    ]);
    expect(await blocklist(app.visitor, 'ip')).toEqual([]);
  });

  test('follow the allow-list, which only analysts edit', async () => {
    const entry = { value: 'Drop[.]example', note: 'Ours' };
    expect((await app.viewer.call('POST', '/api/allow-list', entry)).status).toBe(403);
    const { id } = await app.analyst.post('/api/allow-list', entry);
    expect((await app.analyst.call('POST', '/api/allow-list', entry)).status).toBe(409);
    expect((await app.analyst.call('POST', '/api/allow-list', { value: 'nonsense' })).status).toBe(400);
    expect((await app.visitor.call('GET', '/api/allow-list')).status).toBe(401);
    expect(await blocklist(app.visitor, 'url')).toEqual(['https://github.com/example/bad.exe']);
    await app.analyst.delete(`/api/allow-list/${id}`);
    expect(await blocklist(app.visitor, 'url')).toHaveLength(2);
  });

  test('fail outright when storage does', async () => {
    await app.fail('DB', { match: 'blockable' });
    expect((await app.visitor.call('GET', '/api/blocklists/domain')).status).toBeGreaterThanOrEqual(500);
  });

  test('drop what leaves a live list, but not when the list was cut short', async () => {
    const hosts = (count) => Array.from({ length: count }, (_, n) => `127.0.0.1 h${n}.hosts.example`).join('\n');
    const listed = async () => (await blocklist(app.visitor, 'domain')).filter((name) => name.includes('hosts')).length;
    await publishList(app, 'hosts', 'hostfile', hosts(40));
    await publishList(app, 'hosts', 'hostfile', hosts(30));
    expect(await listed()).toBe(30);
    expect((await publishList(app, 'hosts', 'hostfile', hosts(3))).data.source.warning).toMatch(/shrank from 30 to 3/);
    expect(await listed()).toBe(30);
    await publishList(app, 'hosts', 'hostfile', hosts(40));
    expect(await listed()).toBe(40);
  });

  test('lose a source that turns private, and in time all that is not seen again', async () => {
    await app.admin.patch('/api/sources/hosts', { private: true });
    expect(await blocklist(app.visitor, 'domain')).toEqual(['bad.example']);
    expect((await app.visitor.get('/api/indicators')).total).toBe(7);
    await app.advance(200 * DAY);
    expect(await blocklist(app.viewer, 'domain')).toEqual([]);
  });
});
