import { describe, expect, test } from 'vitest';
import { GENESIS, hashEntry } from '#core/audit/chain.ts';
import { HOUR } from '#core/common/time.ts';
import { signUp } from '#tests/support/alerts.ts';
import { publishFeed } from '#tests/support/feeds.ts';
import { ARTICLES, declare, SECRET_TEXT, verifyAll } from '#tests/support/records.ts';
import { useWatchfloor } from '#tests/support/watchfloor.ts';

const app = useWatchfloor();

async function entriesDuring(work) {
  const [{ seq }] = (await app.admin.get('/api/audit?limit=1')).entries;
  await work();
  return (await app.admin.get('/api/audit?limit=500')).entries.filter((entry) => entry.seq > seq).reverse();
}

test('50 concurrent declarations give 50 ids, 50 entries and an intact chain', async () => {
  let declared = [];
  const entries = await entriesDuring(async () => {
    declared = await Promise.all(Array.from({ length: 50 }, () => declare(app)));
  });
  const ids = declared.map(({ id }) => id).sort();
  expect(new Set(ids).size).toBe(50);
  expect(entries.flatMap(({ records }) => records).sort()).toEqual(ids);
  expect(entries[0]).toMatchObject({ actor: 'Test analyst', event: 'CREATED', action: 'POST /api/incidents' });
  expect(await verifyAll(app)).toEqual([]);
});

test('each way of reading an incident is entered, and other reads are not', async () => {
  const { id } = await declare(app, { title: 'Wombat' });
  const file = await app.analyst.post(`/api/incidents/${id}/evidence?name=${SECRET_TEXT}.txt`, 'bytes');
  for (const path of [
    `/api/incidents/${id}`,
    `/api/incidents/${id}/evidence/${file.id}`,
    '/api/incidents?limit=1',
    '/api/search?q=wombat',
  ]) {
    expect(await entriesDuring(() => app.viewer.call('GET', path)), path).toMatchObject([
      { event: 'ACCESSED', actor: 'Test viewer', records: [id] },
    ]);
  }
  const quiet = ['/api/search?q=nothing', '/api/alerts', '/api/vulnerabilities', '/api/threat-level'];
  expect(await entriesDuring(() => Promise.all(quiet.map((path) => app.viewer.get(path))))).toEqual([]);
  expect((await app.admin.get(`/api/audit?q=${id.toLowerCase()}&event=accessed`)).total).toBe(4);
});

test('an export enters every page of incidents', async () => {
  await Promise.all(Array.from({ length: 55 }, () => declare(app)));
  const entries = await entriesDuring(() => app.viewer.call('GET', '/api/export/incidents?format=csv'));
  expect(new Set(entries.flatMap(({ records }) => records)).size).toBe(106);
});

test('an incident is not shown if its reading cannot be entered', async () => {
  await app.fail('DB', { match: 'insert into audit_log' });
  const { status, text } = await app.viewer.call('GET', '/api/incidents/INC-2026-001');
  expect([status, text.includes(SECRET_TEXT)]).toEqual([500, false]);
});

describe('a write and its entry', () => {
  const setLevel = (level) => app.analyst.call('PUT', '/api/threat-level', { level });
  const entriesOfRoute = async (work) => {
    const entries = await entriesDuring(async () => {
      await work();
      await app.advance(HOUR);
      await app.runJob('audit');
    });
    return entries.filter(({ actor }) => actor === 'Test analyst');
  };

  test('a write that is stored is entered once', async () => {
    expect(await entriesOfRoute(() => setLevel('high'))).toMatchObject([
      { event: 'MODIFIED', detail: 'Threat level set to high' },
    ]);
  });

  test('one that is refused is not entered', async () => {
    expect(await entriesOfRoute(() => app.analyst.call('DELETE', '/api/teams/none'))).toEqual([]);
  });

  test('one whose entry is lost is still answered, and entered as interrupted', async () => {
    const entries = await entriesOfRoute(async () => {
      await app.fail('DB', { match: 'insert into audit_log' });
      expect((await setLevel('critical')).status).toBe(200);
    });
    expect(entries).toMatchObject([
      { event: 'INTERRUPTED', action: 'PUT /api/threat-level', detail: 'Threat level set to critical' },
    ]);
  });

  test('one that cannot be noted first is not made', async () => {
    await app.fail('DB', { match: 'insert into "settings"' });
    expect((await app.analyst.call('POST', '/api/teams', { name: 'Blue' })).status).toBe(500);
    expect((await app.viewer.get('/api/teams')).teams).toEqual([]);
  });
});

test("sign-ins, settings and the jobs' changes are entered, without secrets or text", async () => {
  await signUp(app, 'Sam', 'analyst');
  const { token } = await app.admin.post('/api/tokens', { name: 'Wall', role: 'viewer' });
  await app.admin.put('/api/automation', { endpoint: `https://soar.example.org/${SECRET_TEXT}` });
  await app.analyst.post('/api/incidents/INC-2026-001/timeline', { text: SECRET_TEXT });
  await publishFeed(app, 'news', ARTICLES);
  await app.runJob('audit');
  const log = JSON.stringify(await app.admin.all('/api/audit', 'entries'));
  for (const part of ['"actor":"Sam"', 'PUT /api/automation', 'items added 2']) expect(log).toContain(part);
  for (const secret of [SECRET_TEXT, token]) expect(log).not.toContain(secret);
});

test('the database refuses to edit the log', async () => {
  await expect(app.sql(`update audit_log set actor = 'x' where seq = 3`)).rejects.toThrow('append-only');
  await expect(app.sql('delete from audit_log where seq = 3')).rejects.toThrow('append-only');
});

test('with those guards dropped, Verify finds an altered, removed, cut-off or rewritten entry', async () => {
  await app.runJob('retention');
  await verifyAll(app);
  for (const statement of [
    'drop trigger audit_log_fixed',
    'drop trigger audit_log_kept',
    'create table original as select * from audit_log',
  ])
    await app.sql(statement);
  const faultsAfter = async (...damage) => {
    for (const statement of damage) await app.sql(statement);
    const faults = await verifyAll(app);
    await app.sql('insert or replace into audit_log select * from original');
    return faults.map(({ kind, seq }) => [kind, seq]);
  };
  const [{ last }] = await app.sql('select max(seq) as last from audit_log');

  expect(await faultsAfter(`update audit_log set actor = 'Someone else' where seq = 7`)).toEqual([['altered', 7]]);
  expect(await faultsAfter('delete from audit_log where seq in (1, 9, 10)')).toEqual([
    ['removed', 1],
    ['removed', 9],
  ]);
  expect(await faultsAfter(`delete from audit_log where seq = ${last}`)).toEqual([['cut_off', last]]);
  // With the counter set back too, only R2's copy of the head can tell.
  expect(
    await faultsAfter(
      'delete from audit_log where seq > 20',
      `update sqlite_sequence set seq = 20 where name = 'audit_log'`,
    ),
  ).toEqual([['cut_off', 21]]);
  expect(await faultsAfter(`update audit_log set actor = 'Someone else', hash = null where seq >= 7`)).toEqual([
    ['altered', last - 1],
  ]);
  expect(await faultsAfter()).toEqual([]);
});

test('a long log is verified in steps, by the documented hash', async () => {
  await app.sql(`with recursive n(i) as (select 1 union all select i + 1 from n where i < 6000)
    insert into audit_log (at, actor, event, action, records, detail) select ${Math.round(app.now())}, 'Load', 'ACCESSED', 'GET', '', i from n`);
  expect(await app.admin.post('/api/audit/verify')).toMatchObject({ checked: 5000, next: 5000 });
  expect(await verifyAll(app)).toEqual([]);
  const [first] = await app.sql('select *, actor_id as actorId from audit_log where seq = 1');
  expect(hashEntry(GENESIS.hash, first)).toBe(first.hash);
});
