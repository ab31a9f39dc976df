import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { siteOrigin } from '#core/common/site.ts';
import { MINUTE } from '#core/common/time.ts';
import { adminLink } from '#db/accounts/admin-link.ts';
import { firstSync } from './first-sync.ts';
import type { StartOptions } from './options.ts';
import { importSampleInventory } from './sample-inventory.ts';
import { SAMPLE_NOW, startSamplePublisher } from './sample-publisher.ts';
import { type LocalServer, startServer } from './server.ts';
import { workerVariables } from './variables.ts';

async function open(options: StartOptions): Promise<LocalServer & { adminToken?: string }> {
  const dataDir = join(options.data, options.sample ? 'sample' : 'live');
  const mirror = options.sample ? await startSamplePublisher() : options.mirror;
  const now = options.now ?? (options.sample ? SAMPLE_NOW : undefined);
  const variables: Record<string, string> = {
    // Known only to this process, which uses it to import the sample's inventory.
    ...(options.sample && { ADMIN_TOKEN: randomBytes(32).toString('hex') }),
    ...(options.port > 0 && { PUBLIC_URL: `http://localhost:${options.port}` }),
    ...workerVariables(dataDir),
    ...(mirror && { MIRROR_URL: mirror }),
    ...(options.sample && { SAMPLE: 'true' }),
    ...(now !== undefined && { CLOCK_OFFSET_MS: String(now - Date.now()) }),
  };
  const server = await startServer({ port: options.port, dataDir, variables }).catch((error: unknown) => {
    if (!/EADDRINUSE|address already in use/i.test(String(error))) throw error;
    throw new Error(`Port ${options.port} is in use. Choose another with --port.`);
  });
  console.log(`\nWatchfloor is running at ${server.url}${options.sample ? ' with sample data' : ''}`);
  const { link, sql } = await adminLink(siteOrigin(variables.PUBLIC_URL, server.url), now ?? Date.now());
  await server.db.exec(sql);
  console.log(`One-time admin sign-in link: ${link}\n`);
  return { ...server, adminToken: variables.ADMIN_TOKEN };
}

export interface LocalRun {
  stop(): Promise<void>;
}

/** Runs Watchfloor until it is stopped. Miniflare fires no crons, so this does. */
export async function runLocally(options: StartOptions): Promise<LocalRun> {
  const server = await open(options);
  const cron = setInterval(server.tick, MINUTE);
  const stop = (): Promise<void> => {
    clearInterval(cron);
    return server.stop();
  };
  const hasData = await firstSync(server);
  if (options.sample) await importSampleInventory(server, server.adminToken ?? '');
  if (hasData || options.sample) return { stop };

  console.log('\nNo publisher could be reached and nothing is stored yet. Running the sample instead.');
  await stop();
  return runLocally({ ...options, sample: true, mirror: undefined, now: undefined });
}
