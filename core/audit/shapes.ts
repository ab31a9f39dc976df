import { z } from 'zod';
import { anyCase, line, page, pageQuery, timestamp } from '#core/common/shapes.ts';
import { AUDIT_EVENTS } from './events.ts';

const auditEntry = z.object({
  seq: z.number(),
  at: timestamp,
  actor: z.string(),
  actorId: z.string().nullable(),
  event: z.enum(AUDIT_EVENTS).describe('`INTERRUPTED`: a write that broke off, and may or may not have been stored'),
  action: z.string(),
  records: z.array(z.string()),
  detail: z.string(),
  hash: z.string().nullable().describe('Null for the moment before it is linked'),
});
export type AuditEntry = z.infer<typeof auditEntry>;

export const auditQuery = pageQuery.extend({
  event: anyCase(AUDIT_EVENTS).optional(),
  q: line(200).optional().describe("A record's id, or part of an actor's name or of an action"),
});
export type AuditQuery = z.infer<typeof auditQuery>;

export const auditPage = page.extend({ entries: z.array(auditEntry) });
export type AuditPage = z.infer<typeof auditPage>;

export const verifyStep = z.object({ after: z.number().int().min(0).default(0).describe('`next` of the step before') });

export const verification = z.object({
  checked: z.number().describe('Entries in this step'),
  copiesChecked: z.number().describe('Copies of the head in R2 that were compared'),
  faults: z.array(z.object({ kind: z.enum(['altered', 'removed', 'cut_off']), seq: z.number(), text: z.string() })),
  next: z.number().nullable().describe('Null once the end of the log is reached'),
});
export type Verification = z.infer<typeof verification>;
