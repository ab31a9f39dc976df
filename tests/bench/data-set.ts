// The seeded data at usual size and at ten times that. Models go in through the product, and SQL copies them.
import { createHash } from 'node:crypto';
import { cpSync, existsSync, globSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DAY } from '#core/common/time.ts';
import { inProject } from '#scripts/local/project.ts';
import { loadNvd, nvdFlaw } from '#tests/support/cve-documents.ts';
import { feedUrl, kevEntry, publishFeed, publishKev } from '#tests/support/feeds.ts';
import { launchWatchfloor, NOW } from '#tests/support/launch.ts';
import { writer } from './articles.ts';

export const USUAL = { cves: 30_000, articles: 50_000, indicators: 50_000, sources: 60 };

const KEV_ENTRIES = 1500;
const MODELS = 3000;
const PER_INSERT = 25_000;
const SPAN = 365 * DAY;
const END = Date.parse(NOW);

/** Runs a statement over `counter(n)`, for each n from `first` up to `end`. */
async function forEachN(app, first, end, statement) {
  for (let from = first; from < end; from += PER_INSERT)
    await app.sql(
      `with recursive counter(n) as (select ${from} union all select n + 1 from counter limit ${Math.min(PER_INSERT, end - from)}) ${statement}`,
    );
}

async function seedCves(app, total) {
  const { words } = writer(1);
  const id = (n) => `CVE-2026-${10_000 + n}`;
  const flaws = ['buffer overflow', 'SQL injection', 'path traversal', 'cross-site scripting', 'use after free'];
  await loadNvd(
    app,
    Array.from({ length: MODELS }, (_, n) =>
      nvdFlaw(id(n), `maker${n % 100}:tool${n % 600}`, `${n % 9}.5`, {
        descriptions: [{ lang: 'en', value: `A ${flaws[n % 5]} in ${words(30)}.` }],
      }),
    ),
  );
  const dateAdded = (n) => new Date(END - SPAN - n * DAY).toISOString().slice(0, 10);
  await publishKev(
    app,
    '2026.08.21',
    Array.from({ length: KEV_ENTRIES }, (_, n) => kevEntry(id(n), { dateAdded: dateAdded(n) })),
  );
  // As with real scores, most chances of exploitation are tiny and about one in a hundred is high.
  await forEachN(
    app,
    MODELS,
    total,
    `insert into vulnerabilities (id, severity_rank, updated_at, published_sort, cvss_sort, epss_sort, vendor_key, profile)
    select 'CVE-2026-' || (10000 + n), severity_rank, at, at, (30 + n * 37 % 70) / 10.0,
      iif(n % 97 = 0, 0.5 + n % 50 / 100.0, n % 89 / 1000.0), vendor_key, profile
    from (select n, ${END - SPAN} + n * ${SPAN} / ${total} as at from counter)
    cross join vulnerabilities on id = 'CVE-2026-' || (10000 + n % ${MODELS})`,
  );
}

async function seedArticles(app, { articles, sources }) {
  const { item } = writer(2);
  await publishFeed(
    app,
    'feed-0',
    Array.from({ length: MODELS }, (_, n) => item(`model-${n}`, END - SPAN - n * 3_600_000, 50)),
  );
  await app.sql('update items set first_seen_at = sort_at, updated_at = sort_at, correlated = 1');
  // One source in twenty is private, and one in ten is read every five minutes.
  await forEachN(
    app,
    1,
    sources,
    `insert into sources (id, definition, origin, last_attempt_at, last_success_at)
    select 'feed-' || n, json_set(definition, '$.id', 'feed-' || n, '$.name', 'Feed ' || n, '$.url', replace('${feedUrl('N')}', 'N', 'feed-' || n),
      '$.category', iif(n % 4, 'news', 'vendor'), '$.private', json(iif(n % 20 = 19, 'true', 'false')),
      '$.priority', iif(n % 10 = 1, 1, 2), '$.refreshInterval', iif(n % 10 = 1, 5, null)), origin, last_attempt_at, last_success_at
    from counter cross join sources on id = 'feed-0'`,
  );
  const [{ first, stored }] = await app.sql(
    `select min(seq) as first, (select count(*) from items) as stored from items where source_id = 'feed-0'`,
  );
  await forEachN(
    app,
    stored,
    articles,
    `insert into items (id, source_id, category, is_private, content_hash, published_at, sort_at, first_seen_at, updated_at, own_rank,
      severity_rank, due_date, topic_mask, threat_mask, sector_mask, quality, correlated, topic_scores, title, link, description, cves, extras, body)
    select printf('%020x', n), 'feed-' || (n % ${sources}), iif(n % 4, 'news', 'vendor'), n % 20 = 19, content_hash, at, at, at, at, own_rank,
      severity_rank, due_date, topic_mask, threat_mask, sector_mask, quality, 1, topic_scores, title, link, description, cves, extras, body
    from (select n, ${END - SPAN} + n * ${SPAN} / ${articles} as at from counter) cross join items on seq = ${first} + n % ${MODELS - 1}`,
  );
  await app.sql(`update items set story_seq = seq / 30 * 30 where seq > ${stored + 30} and seq % 30 < 3`);
}

/** Sixty days of four lists. The older half has expired. */
function seedIndicators(app, total) {
  const at = `(${END - 60 * DAY} + n * ${60 * DAY} / ${total})`;
  return forEachN(
    app,
    0,
    total,
    `insert into indicators (seq, value, source_id, type, is_private, tlp, added_at, first_seen, last_seen, expires_at, confidence, blockable, threat, tags)
    select ${at} * 1000, case n % 3 when 0 then printf('10.%d.%d.%d', n >> 16, n >> 8 & 255, n & 255)
        when 1 then 'host' || n || '.example' else 'https://cdn' || n || '.example/update.exe' end,
      'list-' || (n % 4), case n % 3 when 0 then 'ip' when 1 then 'domain' else 'url' end, 0, 'CLEAR',
      ${at}, ${at}, ${at}, ${at} + ${30 * DAY}, 75, 1, 'Examplebot', '["botnet"]' from counter`,
  );
}

async function seed(dataDir, scale) {
  const size = Object.fromEntries(Object.entries(USUAL).map(([name, count]) => [name, count * scale]));
  const app = await launchWatchfloor({ dataDir });
  try {
    await seedCves(app, size.cves);
    await seedArticles(app, size);
    await seedIndicators(app, size.indicators);
    await app.sql(`update sources set removed = 1 where origin = 'bundled' and id not in ('cisa-kev', 'nvd', 'epss')`);
    await app.runJob('totals');
  } finally {
    await app.stop();
  }
}

/** A server on its own copy of the data, which is seeded once and kept. */
export async function launchSeeded(scale, options = {}) {
  const files = globSync(
    ['tests/bench/{data-set,articles}.ts', 'db/migrations/*.sql'].map((path) => inProject(path)),
  ).sort();
  const recipe = files.map((file) => readFileSync(file)).join();
  const kept = inProject(`node_modules/.cache/bench/${scale}-${createHash('sha1').update(recipe).digest('hex')}`);
  if (!existsSync(kept)) {
    console.error(`Seeding ${scale} times the usual size…`);
    rmSync(`${kept}.part`, { recursive: true, force: true });
    await seed(`${kept}.part`, scale);
    renameSync(`${kept}.part`, kept);
  }
  const dataDir = mkdtempSync(join(tmpdir(), 'watchfloor-bench-'));
  cpSync(kept, dataDir, { recursive: true });
  const app = await launchWatchfloor({ bundled: true, dataDir, ...options });
  return { ...app, stop: () => app.stop().finally(() => rmSync(dataDir, { recursive: true })) };
}
