import { Problem } from '#core/common/errors.ts';
import type { KindId } from '#core/records/categories.ts';
import type { Store } from '#db/store.ts';

export type Row = Record<string, unknown>;
/** One record's rows, by table. Encrypted columns stay encrypted. */
export type Copy = Record<string, Row[]>;
export type ArchiveFile = [recordId: string, copy: Copy][];

const TRIES = 5;

export const archivePath = (kind: KindId): string =>
  `archives/${kind}/${crypto.randomUUID().replaceAll('-', '').slice(0, 20)}`;

export async function readCopy(store: Store, file: string, recordId: string): Promise<Copy> {
  const records = await (await store.files.get(file))?.json<ArchiveFile>();
  const copy = records?.find(([id]) => id === recordId)?.[1];
  if (!copy) throw new Problem('unavailable', `The archived copy is missing from the file ${file} in R2.`);
  return copy;
}

/** Writes only over the version that was read, so that a slow writer cannot bring back a destroyed record. Null changes nothing. */
export async function rewriteArchive(
  store: Store,
  file: string,
  change: (records: ArchiveFile) => Promise<ArchiveFile | null>,
): Promise<void> {
  for (let attempt = 0; attempt < TRIES; attempt++) {
    const stored = await store.files.get(file);
    const records = stored && (await change(await stored.json()));
    if (!records) return;
    if (records.length === 0) return store.files.delete(file);
    if (await store.files.put(file, JSON.stringify(records), { onlyIf: { etagMatches: stored.etag } })) return;
  }
  throw new Problem('conflict', 'An archive file is being changed by someone else. Try again.');
}
