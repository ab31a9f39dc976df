import { describe, expect, test } from 'vitest';
import { TLP_MARKING_IDS } from '#core/stix/markings.ts';
import { hasRecordings, recording } from '#tests/support/recordings.ts';
import { bundleOf, RECORDED_BUNDLES, stixId, stixIndicator, stixObject } from '#tests/support/stix.ts';
import { taxiiClient } from '#tests/support/taxii-client.ts';
import { useWatchfloor } from '#tests/support/watchfloor.ts';

const app = useWatchfloor();
const LATER = '2026-08-10T00:00:00.000Z';
const LATEST = '2026-08-15T00:00:00.000Z';

const send = (...objects: unknown[]) => app.analyst.post('/api/stix/import', bundleOf(...objects));
const stored = async (value: string) =>
  (await app.viewer.all('/api/indicators', 'indicators')).find((row) => row.value === value);
const received = async (path: string, params = {}) =>
  (await taxiiClient(app.viewer.headers).drain(`${app.url}/taxii2/api/collections/received/${path}`, params)).entries;

describe('validation', () => {
  const validate = (body: unknown) => app.visitor.call('POST', '/api/stix/validate', body);

  test('is open to visitors, and answers 200 for invalid STIX too', async () => {
    expect((await validate(bundleOf(stixIndicator(1, 'one.example.org')))).data).toMatchObject({
      valid: true,
      errors: [],
    });
    expect((await validate(stixIndicator(1, 'a', { created: 'today' }))).data).toMatchObject({
      valid: false,
      errors: [{ message: 'Invalid created date format', objectId: stixId('indicator', 1), path: 'created' }],
    });
  });

  test.each([
    ['', 400, 'empty'],
    ['{"type":', 400, 'not valid JSON'],
    ['['.repeat(100_000), 400, 'nested more than 32'],
    [`"${'a'.repeat(10 * 2 ** 20)}"`, 413, '10 MB'],
  ])('refuses unreadable input %#', async (body, status, cause) => {
    expect(await validate(body)).toMatchObject({ status, error: expect.stringContaining(cause) });
  });

  test('a file that is too large gets its answer every time, and never a broken connection', async () => {
    const body = new Uint8Array(11 * 2 ** 20);
    for (let n = 0; n < 20; n++) expect((await validate(body)).status).toBe(413);
  });
});

describe('import', () => {
  test('needs an analyst, previews, keeps markings, and changes nothing the second time', async () => {
    const red = stixIndicator(1, 'red.example.org', {
      object_marking_refs: [TLP_MARKING_IDS.RED],
      x_vendor: { kept: true },
    });
    expect((await app.viewer.call('POST', '/api/stix/import', bundleOf(red))).status).toBe(403);
    const preview = await app.analyst.post('/api/stix/import?preview=true', bundleOf(red));
    expect(preview).toMatchObject({ added: 1, indicators: 1, types: { indicator: 1 }, markings: { RED: 1 } });
    expect(await stored('red.example.org')).toBeUndefined();

    expect(await send(red)).toEqual({ ...preview, preview: false });
    expect(await stored('red.example.org')).toMatchObject({ tlp: 'RED', private: true });
    expect(await received(`objects/${red.id}/`)).toEqual([red]);
    expect((await app.visitor.get('/api/indicators')).total).toBe(0);

    const again = await app.measure(async () => expect(await send(red)).toMatchObject({ added: 0, unchanged: 1 }));
    const bookkeeping = /audit_log|tokens|"settings"/;
    expect(again.statements.filter(({ written, sql }) => written > 0 && !bookkeeping.test(sql))).toEqual([]);
  });

  test('a newer version wins, an older one does not, and TAXII lists the versions', async () => {
    const [first, second] = [
      stixIndicator(2, 'old.example.org'),
      stixIndicator(2, 'new.example.org', { modified: LATEST }),
    ];
    await send(first);
    expect(await send(second)).toMatchObject({ updated: 1 });
    expect(await send(stixIndicator(2, 'between.example.org', { modified: LATER }))).toMatchObject({ superseded: 1 });
    expect([(await stored('old.example.org')).expired, (await stored('new.example.org')).expired]).toEqual([
      true,
      false,
    ]);

    expect(await received(`objects/${first.id}/versions/`, { limit: '1' })).toEqual([first.modified, LATEST]);
    expect(await received(`objects/${first.id}/`)).toEqual([second]);
    expect(await received(`objects/${first.id}/`, { 'match[version]': 'first' })).toEqual([first]);
    expect(await received(`objects/${first.id}/`, { 'match[version]': 'all' })).toEqual([first, second]);
  });

  test('a revoked indicator expires, and no later version brings it back', async () => {
    await send(stixIndicator(3, 'gone.example.org'));
    expect(await send(stixIndicator(3, 'gone.example.org', { modified: LATER, revoked: true }))).toMatchObject({
      revoked: 1,
    });
    expect(await send(stixIndicator(3, 'gone.example.org', { modified: LATEST }))).toMatchObject({ superseded: 1 });
    expect((await stored('gone.example.org')).expired).toBe(true);
  });

  test('a report joins the articles, for members only', async () => {
    await send(
      stixObject('report', 1, { name: 'Partner report', published: LATER, object_refs: [stixId('indicator', 1)] }),
    );
    expect((await app.viewer.get('/api/threat-intelligence')).threats).toMatchObject([
      { title: 'Partner report', source: 'stix-import' },
    ]);
    expect((await app.visitor.get('/api/threat-intelligence')).total).toBe(0);
  });

  test('one invalid object refuses the file, and a failed import can be repeated', async () => {
    const good = stixIndicator(4, 'good.example.org');
    const refused = await app.analyst.call('POST', '/api/stix/import', bundleOf(good, stixIndicator(5, "it's")));
    expect(refused).toMatchObject({ status: 400, error: expect.stringContaining('objects[1].pattern') });
    expect(await stored('good.example.org')).toBeUndefined();

    await app.fail('DB', { match: 'insert into indicators' });
    await expect(send(good)).rejects.toThrow();
    expect(await send(good)).toMatchObject({ added: 1 });
    expect(await stored('good.example.org')).toBeDefined();
  });

  describe.skipIf(!hasRecordings)('of published bundles', () => {
    test.each(RECORDED_BUNDLES)('%s', async (path) => {
      const first = await app.analyst.post('/api/stix/import', recording(path));
      expect(first.added + first.updated + first.unchanged + first.superseded).toBe(
        JSON.parse(recording(path).toString()).objects.length,
      );
      expect(await app.analyst.post('/api/stix/import', recording(path))).toMatchObject({ added: 0, updated: 0 });
    });
  });
});
