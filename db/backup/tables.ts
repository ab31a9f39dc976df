import { sql } from 'drizzle-orm';
import { found } from '#core/common/errors.ts';
import { commit, type Store } from '#db/store.ts';

/** The last two say what this database's own running totals cover. */
const TRANSIENT = ['d1_migrations', 'sessions', 'challenges', 'service_calls', 'item_windows', 'indicator_clock'];

/**
 * A backup is read while work goes on. Cursors go first, so that a restored job repeats work and skips none.
 * Counters go last, so that no number is given out twice.
 */
const READ_FIRST = ['jobs', 'sources', 'assessment_queue', 'alert_queue'];
const READ_LAST = ['archived_records', 'tombstones', 'incident_numbers', 'stix_clock'];

/** A new CVE would re-date the articles that mention it, and a retired record's entry would keep out its successor. */
const WRITE_FIRST = ['vulnerabilities'];
const WRITE_LAST = ['archived_records', 'tombstones', 'legal_holds'];

export interface Table {
  name: string;
  /** Without generated ones, and with `rowid` where no column stands for it. */
  columns: string[];
  key: string[];
  parents: { table: string; from: string; to: string | null }[];
}

interface Listed {
  name: string;
  definition: string;
}

/**
 * Taken from the database itself, so that a new table is backed up without anyone remembering to list it.
 * A table that a trigger inserts into is derived: like a search index, it fills again as its source is restored.
 */
export async function listTables(store: Store): Promise<{ stored: Listed[]; derived: Listed[] }> {
  const all = await store.db.all<Listed & { type: string }>(
    sql`select type, name, sql as definition from sqlite_master where type in ('table', 'trigger') order by name`,
  );
  const { table: tables = [], trigger: triggers = [] } = Object.groupBy(all, ({ type }) => type);
  const indexes = tables.filter(({ definition }) => /^create virtual/i.test(definition)).map(({ name }) => name);
  const filled = triggers.flatMap(({ definition }) =>
    Array.from(definition.matchAll(/\binto (\w+)/gi), ([, name]) => name),
  );
  const ours = tables.filter(
    ({ name }) =>
      !/^(sqlite|_cf)_/.test(name) && !TRANSIENT.includes(name) && !indexes.some((index) => name.startsWith(index)),
  );
  const { stored = [], derived = [] } = Object.groupBy(ours, ({ name }) =>
    filled.includes(name) ? 'derived' : 'stored',
  );
  return { stored, derived };
}

function ordered(names: string[], first: string[], last: string[]): string[] {
  return [...first, ...names.filter((name) => !first.includes(name) && !last.includes(name)), ...last];
}

export async function tableOrders(store: Store): Promise<{ readOrder: string[]; writeOrder: string[] }> {
  const { stored: tables } = await listTables(store);
  const { parents = [], children = [] } = Object.groupBy(tables, ({ definition }) =>
    /\breferences\b/i.test(definition) ? 'children' : 'parents',
  );
  const names = [...parents, ...children].map(({ name }) => name);
  return { readOrder: ordered(names, READ_FIRST, READ_LAST), writeOrder: ordered(names, WRITE_FIRST, WRITE_LAST) };
}

export async function describeTable(store: Store, wanted: string): Promise<Table> {
  const { name, definition } = found(
    (await listTables(store)).stored.find((table) => table.name === wanted),
    `There is no table "${wanted}" in a backup.`,
  );
  const [listed = [], parents = []] = await commit(store, [
    sql.raw(`pragma table_xinfo("${name}")`),
    sql.raw(`pragma foreign_key_list("${name}")`),
  ]);
  const stored = (listed as { name: string; type: string; pk: number; hidden: number }[]).filter(
    ({ hidden }) => !hidden,
  );
  const primary = stored.filter(({ pk }) => pk).sort((a, b) => a.pk - b.pk);
  const hasOwnKey = /without rowid\s*$/i.test(definition) || (primary.length === 1 && primary[0]?.type === 'INTEGER');
  return {
    name,
    columns: [...(hasOwnKey ? [] : ['rowid']), ...stored.map((column) => column.name)],
    key: hasOwnKey ? primary.map((column) => column.name) : ['rowid'],
    parents: parents as Table['parents'],
  };
}

export async function appliedMigrations(store: Store): Promise<string[]> {
  return (await store.db.all<{ name: string }>(sql`select name from d1_migrations order by name`)).map(
    ({ name }) => name,
  );
}
