export const AUDIT_EVENTS = [
  'CREATED',
  'MODIFIED',
  'REMOVED',
  'ACCESSED',
  'ARCHIVED',
  'DESTROYED',
  'REFUSED',
  'INTERRUPTED',
] as const;
export type AuditEvent = (typeof AUDIT_EVENTS)[number];

export interface Actor {
  name: string;
  /** Null for Watchfloor's own jobs. */
  id: string | null;
}

export const SYSTEM: Actor = { name: 'Watchfloor', id: null };
