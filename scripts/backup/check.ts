import { existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { decodeText } from '#core/common/decode.ts';
import { messageOf } from '#core/common/errors.ts';
import { isRecord } from '#core/common/lists.ts';
import { validate } from '#core/common/validate.ts';
import { FORMAT, filePath, hashOfFile, type Manifest, manifest, manifestPath, tablePath } from './folder.ts';

async function readManifest(folder: string): Promise<Manifest> {
  const entry = await stat(folder).catch(() => null);
  if (!entry) throw new Error(`There is no folder ${folder}.`);
  if (!entry.isDirectory())
    throw new Error(`${folder} is a file. Name the folder that holds manifest.json, and unpack an archive first.`);
  const path = manifestPath(folder);
  if (!existsSync(path)) throw new Error(`${folder} has no manifest.json: it is not a backup, or was never finished.`);

  const text = decodeText(await readFile(path));
  if (!text.trim()) throw new Error(`${path} is empty.`);
  let document: unknown;
  try {
    document = JSON.parse(text);
  } catch (error) {
    throw new Error(`${path} is not valid JSON: ${messageOf(error)}.`);
  }
  if (isRecord(document) && typeof document.format === 'number' && document.format > FORMAT)
    throw new Error(`${folder} was made by a newer Watchfloor (format ${document.format}). Restore it with that one.`);
  try {
    return validate(manifest, document, 'manifest');
  } catch (error) {
    throw new Error(`${path} is damaged. ${messageOf(error)}`);
  }
}

async function checkFile(path: string, hash: string): Promise<void> {
  if (!existsSync(path)) {
    const isUnpacked = existsSync(path.replace(/\.gz$/, ''));
    throw new Error(isUnpacked ? `${path} has been unpacked. Use a copy in which it is not.` : `${path} is missing.`);
  }
  if ((await hashOfFile(path)) !== hash)
    throw new Error(`${path} was changed or cut off: its SHA-256 is not the one in manifest.json.`);
}

/** The manifest of a backup that is whole. Anything else is refused with its cause. */
export async function checkedBackup(folder: string): Promise<Manifest> {
  const made = await readManifest(folder);
  for (const [name, { sha256 }] of Object.entries(made.tables)) await checkFile(tablePath(folder, name), sha256);
  for (const hash of new Set(Object.values(made.files))) await checkFile(filePath(folder, hash), hash);
  return made;
}
