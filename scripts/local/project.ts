import { resolve } from 'node:path';

export const ROOT = resolve(import.meta.dirname, '../..');

export function inProject(...parts: string[]): string {
  return resolve(ROOT, ...parts);
}

/** Keeps wrangler and Miniflare from calling Cloudflare on their own. */
const QUIET_ENV = {
  CLOUDFLARE_CF_FETCH_ENABLED: 'false',
  WRANGLER_SEND_METRICS: 'false',
  WRANGLER_SEND_ERROR_REPORTS: 'false',
  WRANGLER_HIDE_BANNER: 'true',
};
Object.assign(process.env, QUIET_ENV);
