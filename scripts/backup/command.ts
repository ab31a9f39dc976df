import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { connect } from './remote.ts';
import { restore } from './restore.ts';
import { backUp } from './save.ts';

const USAGE = `Usage: watchfloor backup [FOLDER] [--url URL], or npm run backup -- …
       watchfloor restore FOLDER [--url URL], or npm run restore -- …

Backs up a running install, or restores a backup into an empty one. Set ADMIN_TOKEN to the install's own.

  FOLDER      For a backup, by default a new one under backups/.
  --url URL   The install (http://127.0.0.1:8787).
  --help      Show this.`;

function checkedAddress(address: string): string {
  const url = URL.parse(address);
  const isLocal = url?.protocol === 'http:' && ['localhost', '127.0.0.1', '[::1]'].includes(url.hostname);
  if (!url || !(isLocal || url.protocol === 'https:'))
    throw new Error(`--url must be an https address, or an http one on this machine, not "${address}".`);
  return url.origin;
}

export async function backupCommand(command: 'backup' | 'restore', args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { url: { type: 'string', default: 'http://127.0.0.1:8787' }, help: { type: 'boolean', short: 'h' } },
  });
  if (values.help) return console.log(USAGE);
  const [folder, ...extra] = positionals;
  if (extra.length > 0 || (command === 'restore' && !folder)) throw new Error(USAGE);
  if (!process.env.ADMIN_TOKEN) throw new Error("Set ADMIN_TOKEN to the install's admin token.");
  const remote = connect(checkedAddress(values.url), process.env.ADMIN_TOKEN);
  const stamp = new Date().toISOString().slice(0, 19).replaceAll(':', '');
  // npm runs a script in the project's folder, and says in INIT_CWD where it was called.
  const path = folder ? resolve(process.env.INIT_CWD ?? '', folder) : resolve('backups', stamp);
  await (command === 'restore' ? restore : backUp)(remote, path, console.log);
}
