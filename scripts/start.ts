import { exitWith } from './exit.ts';
import { buildAll } from './local/build.ts';
import { startCommand } from './local/command.ts';

await startCommand(process.argv.slice(2), () => {
  console.log('Building…');
  return buildAll();
}).catch(exitWith);
