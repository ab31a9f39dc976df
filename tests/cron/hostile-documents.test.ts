import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { Problem } from '#core/common/errors.ts';
import { HOUR } from '#core/common/time.ts';
import { writeOpml } from '#core/sources/opml.ts';
import { readCsafAdvisory } from '#core/vulnerabilities/csaf.ts';
import { readCveRecord } from '#core/vulnerabilities/cve5.ts';
import { inProject } from '#scripts/local/project.ts';
import { csafAdvisory, cveRecord, githubAdvisory } from '#tests/support/cve-documents.ts';
import { feedUrl, KEV_URL } from '#tests/support/feeds.ts';
import { damage, damageJson, deeplyNested } from '#tests/support/hostile.ts';
import { seededRandom } from '#tests/support/random.ts';
import { fixture } from '#tests/support/recordings.ts';
import { bundleOf, stixIndicator, stixObject } from '#tests/support/stix.ts';
import { useWatchfloor } from '#tests/support/watchfloor.ts';

const app = useWatchfloor();
const ROUNDS = 15;
const HASH = 'ab'.repeat(32);
const sample = (path) => readFileSync(inProject('sample', path), 'utf8');
const json = (value) => JSON.stringify(value);
const bundle = json(
  bundleOf(stixIndicator(1, 'bad.example.org'), stixObject('malware', 2, { name: 'Examplebot', is_family: true })),
);

const DOCUMENTS = {
  kev: sample('kev.example.org/catalogue.json'),
  rss: sample('news.example.org/feed.xml'),
  indicators: sample('indicators.example.org/recent.json'),
  'url-list': sample('indicators.example.org/urls.txt'),
  attack: sample('actors.example.org/groups.json'),
  'misp-galaxy': sample('actors.example.org/galaxy.json'),
  'epss-file': sample('epss.example.org/scores.csv'),
  nvd: sample('nvd.example.org/cves.json'),
  stix: bundle,
  hostfile: '# hosts\n127.0.0.1 bad.example.org\n127.0.0.1 worse.example.org\n',
  'urlhaus-csv':
    '# id,dateadded,url,url_status,threat,tags\n"1","2026-08-21 10:00:00","https://bad.example.org/a","online","malware_download","elf"\n',
  malware: json({
    query_status: 'ok',
    data: [
      {
        sha256_hash: HASH,
        file_type: 'exe',
        signature: 'Examplebot',
        first_seen: '2026-08-21 10:00:00',
        tags: ['exe'],
      },
    ],
  }),
  payloads: json({
    query_status: 'ok',
    payloads: [{ sha256_hash: HASH, file_type: 'exe', signature: 'Examplebot', firstseen: '2026-08-21 10:00:00' }],
  }),
  pulses: json({
    results: [
      {
        id: 'p1',
        name: 'Pulse',
        description: 'Text',
        modified: '2026-08-21T10:00:00',
        tlp: 'white',
        tags: ['a'],
        indicators: [{ indicator: 'bad.example.org', type: 'domain' }],
      },
    ],
    next: null,
  }),
  epss: json({ data: [{ cve: 'CVE-2024-3400', epss: '0.9', percentile: '0.99', date: '2026-08-21' }] }),
  vulnerabilities: json([githubAdvisory('GHSA-2222-3333-4444', 'CVE-2026-1000')]),
};

const UPLOADS = {
  '/api/inventory/import': sample('inventory.csv'),
  '/api/inventory/import?replace=true': json({
    bomFormat: 'CycloneDX',
    components: [
      { name: 'log4j-core', group: 'org.apache', version: '2.14.1', purl: 'pkg:maven/org.apache/log4j-core@2.14.1' },
    ],
  }),
  '/api/inventory/import?preview=true': json({
    spdxVersion: 'SPDX-2.3',
    packages: [
      {
        name: 'hyper',
        versionInfo: '0.14',
        externalRefs: [{ referenceType: 'purl', referenceLocator: 'pkg:cargo/hyper@0.14' }],
      },
    ],
  }),
  '/api/facilities/import': fixture('facilities/sites.csv').toString(),
  '/api/facilities/import?preview=true': fixture('facilities/sites.geojson').toString(),
  '/api/stix/import': bundle,
  '/api/stix/validate': bundle,
  '/api/sources/opml': writeOpml([{ name: 'Acme', url: feedUrl('acme'), category: 'vendor' }]),
};

/** The whole document, damaged copies of it, and one nested far too deeply. */
function variantsOf(text) {
  const random = seededRandom(text.length);
  return [text, ...Array.from({ length: ROUNDS }, () => damage(text, random)), deeplyNested()];
}

test.each(Object.entries(DOCUMENTS))(
  'a damaged %s document is stored or refused with its cause',
  async (parser, text) => {
    const id = parser === 'kev' ? 'cisa-kev' : `fuzz-${parser}`;
    await app.admin.call('POST', '/api/sources', { id, name: id, url: feedUrl(id), parser, paused: true });
    const errors = [];
    for (const body of variantsOf(text)) {
      app.publishers.serve(parser === 'kev' ? KEV_URL : feedUrl(id), parser === 'epss-file' ? gzipSync(body) : body);
      await app.advance(HOUR);
      const { status, error } = await app.admin.call('POST', `/api/sources/${id}/refresh`);
      errors.push(status === 200 ? null : `${status} ${error}`);
    }
    expect(errors[0]).toBeNull();
    expect(
      errors.filter((error) => error && (!error.startsWith('502') || error.includes('inside Watchfloor'))),
    ).toEqual([]);
  },
);

test.each(Object.entries(UPLOADS))('a damaged upload to %s is read or refused with its cause', async (path, text) => {
  const statuses = [];
  for (const body of variantsOf(text)) statuses.push((await app.admin.call('POST', path, body)).status);
  expect(statuses[0]).toBeLessThan(300);
  expect(statuses.filter((status) => status >= 500)).toEqual([]);
});

test.each([
  ['CVE record', readCveRecord, cveRecord('CVE-2026-1000', {}, ['active', 'yes', 'total'])],
  ['CSAF advisory', readCsafAdvisory, csafAdvisory('ICSA-26-001-01', 'CVE-2026-1000')],
])('a damaged %s is read or refused with its cause', (_name, read, document) => {
  const random = seededRandom(1);
  expect(read(document)).toBeTruthy();
  for (let round = 0; round < 300; round++) {
    try {
      read(damageJson(document, random));
    } catch (error) {
      expect(error).toBeInstanceOf(Problem);
    }
  }
});

test('what was stored from them breaks no job, list or export', async () => {
  const { jobs } = await app.admin.get('/api/jobs');
  for (const { name } of jobs.filter((job) => job.name !== 'ingest')) await app.runJob(name);
  for (const type of ['threats', 'vulnerabilities', 'indicators', 'actors', 'matches']) {
    expect((await app.admin.call('GET', `/api/export/${type}`)).json.success, type).toBe(true);
  }
  expect((await app.admin.call('GET', '/api/overview')).status).toBe(200);
});
