import { readFileSync } from 'node:fs';
import { parseOptions, USAGE } from './options.ts';
import { inProject } from './project.ts';
import { runLocally } from './run.ts';

/** `npm start` and the `watchfloor` command, which differ only in whether there is something to build first. */
export async function startCommand(args: string[], build?: () => Promise<void>): Promise<void> {
  const options = parseOptions(args);
  if (options.help) return console.log(USAGE);
  if (options.version) return console.log(JSON.parse(readFileSync(inProject('package.json'), 'utf8')).version);
  await build?.();
  await runLocally(options);
}
