import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { messageOf } from '#core/common/errors.ts';
import { restore } from './backup/load.ts';
import { connect } from './backup/remote.ts';
import { backUp } from './backup/save.ts';

const USAGE = `Backs up a running install, or restores a backup into an empty one.

  ADMIN_TOKEN=… npm run backup -- [FOLDER] [--url ADDRESS]
  ADMIN_TOKEN=… npm run restore -- FOLDER [--url ADDRESS]

  FOLDER          By default, a new one under backups/.
  --url ADDRESS   The install (http://127.0.0.1:8787).`;

function checkedAddress(address: string): string {
  const url = URL.parse(address);
  const isLocal = url?.protocol === 'http:' && ['localhost', '127.0.0.1', '[::1]'].includes(url.hostname);
  if (!url || !(isLocal || url.protocol === 'https:'))
    throw new Error('--url needs an https address, or an http one on this machine.');
  return url.origin;
}

try {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { url: { type: 'string', default: 'http://127.0.0.1:8787' }, help: { type: 'boolean' } },
  });
  const [command, folder, ...extra] = positionals;
  if (values.help) {
    console.log(USAGE);
  } else {
    if (extra.length > 0 || (command === 'restore' && !folder)) throw new Error(USAGE);
    if (!process.env.ADMIN_TOKEN) throw new Error("Set ADMIN_TOKEN to the install's admin token.");
    const remote = connect(checkedAddress(values.url), process.env.ADMIN_TOKEN);
    const stamp = new Date().toISOString().slice(0, 19).replaceAll(':', '');
    // npm runs a script in the project's folder, and says in INIT_CWD where it was called.
    const path = folder ? resolve(process.env.INIT_CWD ?? '', folder) : resolve('backups', stamp);
    await (command === 'restore' ? restore : backUp)(remote, path, console.log);
  }
} catch (error) {
  console.error(messageOf(error));
  process.exit(1);
}
