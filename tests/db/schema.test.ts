import { globSync, readFileSync } from 'node:fs';
import { is } from 'drizzle-orm';
import { toSnakeCase } from 'drizzle-orm/casing';
import { getTableConfig, SQLiteTable } from 'drizzle-orm/sqlite-core';
import { expect, test } from 'vitest';
import { sha256 } from '#core/common/hash.ts';
import { inProject } from '#scripts/local/project.ts';
import { useWatchfloor } from '#tests/support/watchfloor.ts';

const app = useWatchfloor();

test('every drizzle table has the columns that the migrations give it', async () => {
  const modules = await Promise.all(globSync(inProject('db/*/*schema.ts')).map((path) => import(path)));
  const tables = modules
    .flatMap(Object.values)
    .filter((value) => is(value, SQLiteTable))
    .map(getTableConfig);
  expect(tables.length).toBeGreaterThan(5);
  for (const { name, columns } of tables) {
    const migrated = (await app.sql(`pragma table_xinfo("${name}")`)).filter((column) => column.hidden !== 1);
    expect(columns.map((column) => toSnakeCase(column.name)).sort(), name).toEqual(
      migrated.map((column) => column.name).sort(),
    );
  }
});

// An install never runs a migration twice, so an edit would reach only new ones.
test('no released migration has changed', async () => {
  const released = readFileSync(inProject('tests/fixtures/released-migrations.sha256'), 'utf8').trim().split(/\r?\n/);
  expect(released.length).toBeGreaterThan(20);
  for (const [hash, name] of released.map((line) => line.split('  '))) {
    const text = readFileSync(inProject('db/migrations', name), 'utf8');
    expect(await sha256(text.replaceAll('\r\n', '\n')), name).toBe(hash);
  }
});
