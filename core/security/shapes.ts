import { z } from 'zod';
import { page, timestamp } from '#core/common/shapes.ts';

const CLIENT_EVENT_KINDS = [
  'client_error',
  'invalid_fetch_url',
  'invalid_storage_key',
  'excessive_storage_value',
  'excessive_storage_access',
  'session_timeout',
] as const;
export type ClientEventKind = (typeof CLIENT_EVENT_KINDS)[number];
export type SecurityEventKind = ClientEventKind | 'csp_violation' | 'access_denied' | 'sign_in_failed';

/** What the page reports, or what a browser sends for a Content-Security-Policy violation. */
export const securityReport = z.union([
  z.object({ kind: z.enum(CLIENT_EVENT_KINDS), detail: z.string().max(4000) }),
  z.object({ 'csp-report': z.record(z.string(), z.unknown()) }),
]);

export const securityEventPage = page.extend({
  events: z.array(z.object({ id: z.number(), at: timestamp, kind: z.string(), detail: z.string() })),
});
export type SecurityEventPage = z.infer<typeof securityEventPage>;
