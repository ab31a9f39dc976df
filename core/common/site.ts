import { webUrl } from './text.ts';

/** What links to Watchfloor start with: PUBLIC_URL, which people type with a closing slash or no scheme, or else `fallback`. */
export function siteOrigin(publicUrl: string | undefined, fallback: string): string {
  const typed = publicUrl?.trim() ?? '';
  const address = webUrl(typed.includes('://') ? typed : `https://${typed}`);
  return address ? new URL(address).origin : fallback;
}
