// Plain JavaScript: on a fresh clone this runs on whatever Node started npm, before ours is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';

const INSTALLED = 'node_modules/.package-lock.json';
// npm writes the two lock files moments apart.
const isCurrent = existsSync(INSTALLED) && statSync(INSTALLED).mtimeMs > statSync('package-lock.json').mtimeMs - 5000;

// An install runs `prepare`, which comes back here.
if (!isCurrent && !process.env.WATCHFLOOR_INSTALLING) {
  console.error('Installing dependencies…');
  // A global install passes its own flags down, which would leave this folder empty.
  const flags = '--include=dev --global=false --location=project --dry-run=false --no-audit --no-fund --loglevel=error';
  const command = `npm ${existsSync('node_modules') ? 'install' : 'ci'} ${flags}`;
  const env = { ...process.env, WATCHFLOOR_INSTALLING: '1' };
  process.exit(spawnSync(command, { stdio: ['ignore', 2, 2], shell: true, env }).status ?? 1);
}
