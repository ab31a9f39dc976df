// The `watchfloor` command.
import { backupCommand } from './backup/command.ts';
import { exitWith } from './exit.ts';
import { startCommand } from './local/command.ts';

const args = process.argv.slice(2);
const [command, ...rest] = args;
await (command === 'backup' || command === 'restore' ? backupCommand(command, rest) : startCommand(args)).catch(
  exitWith,
);
