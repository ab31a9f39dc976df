import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { z } from 'zod';
import { backupPlan, fileQuery } from '#core/backup/shapes.ts';

export const FORMAT = 1;
export const FILES_AT_ONCE = 6;

const sha256 = z.hash('sha256');

/** Written last: a folder without one is not a backup. */
export const manifest = z
  .object({
    format: z.literal(FORMAT),
    madeAt: z.string(),
    plan: backupPlan,
    tables: z.record(z.string(), z.object({ rows: z.number(), sha256 })),
    /** Each name in R2, and the hash under which `files/` holds its bytes. */
    files: z.record(fileQuery.shape.name, sha256),
  })
  .refine(({ plan, tables }) => Object.keys(tables).sort().join() === plan.writeOrder.toSorted().join(), {
    path: ['tables'],
    error: 'These are not the tables of plan.writeOrder',
  });
export type Manifest = z.infer<typeof manifest>;

export const manifestPath = (folder: string): string => join(folder, 'manifest.json');
/** Gzipped, with one page of rows a line. */
export const tablePath = (folder: string, name: string): string => join(folder, 'tables', `${name}.jsonl.gz`);
export const filePath = (folder: string, hash: string): string => join(folder, 'files', hash);

export async function hashOfFile(path: string): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(path), hash);
  return hash.digest('hex');
}
