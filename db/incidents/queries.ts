import { and, desc, eq, gte, lte, type SQL } from 'drizzle-orm';
import { found } from '#core/common/errors.ts';
import { iso, rangeStart } from '#core/common/time.ts';
import { INCIDENT_STATUSES, OPEN_STATUSES } from '#core/incidents/labels.ts';
import type { Incident, IncidentFilter, IncidentPage, IncidentQuery, TimelineEntry } from '#core/incidents/shapes.ts';
import { afterCursor, type Batch, type ChangeQuery, changedAfter, toPage } from '#db/paging.ts';
import { inList, oneOf, type Store } from '#db/store.ts';
import { type IncidentRow, incidentEvents, incidents, purposeOf } from './schema.ts';

/** An incident, decrypted, with the row that a write must start from. */
export interface OpenedIncident {
  row: IncidentRow;
  incident: Incident;
}

async function openIncident(store: Store, row: IncidentRow): Promise<OpenedIncident> {
  const sealed = await store.keyring.open<Incident>(row.sealed, purposeOf(row.key));
  store.opened.add(row.id);
  return { row, incident: { ...sealed, id: row.id, updatedAt: iso(row.updatedAt) } };
}

export async function readIncident(store: Store, id: string): Promise<OpenedIncident> {
  return openIncident(
    store,
    found(
      await store.db.select().from(incidents).where(eq(incidents.id, id.toUpperCase())).get(),
      'Incident not found',
    ),
  );
}

export async function incidentsById(store: Store, ids: string[]): Promise<Incident[]> {
  const rows = await store.db.select().from(incidents).where(inList(incidents.id, ids));
  return Promise.all(rows.map(async (row) => (await openIncident(store, row)).incident));
}

export async function incidentsDue(store: Store, now: number, limit: number): Promise<OpenedIncident[]> {
  const rows = await store.db.select().from(incidents).where(lte(incidents.nextCheckAt, now)).limit(limit);
  return Promise.all(rows.map((row) => openIncident(store, row)));
}

function conditions({ status, open, severity, timeRange, updatedSince }: IncidentFilter, now: number): SQL | undefined {
  const since = rangeStart(timeRange, now);
  return and(
    oneOf(incidents.status, status),
    open === undefined
      ? undefined
      : inList(
          incidents.status,
          INCIDENT_STATUSES.filter((candidate) => OPEN_STATUSES.includes(candidate) === open),
        ),
    oneOf(incidents.severity, severity),
    since === undefined ? undefined : gte(incidents.createdAt, since),
    updatedSince === undefined ? undefined : gte(incidents.updatedAt, updatedSince),
  );
}

function countIncidents(store: Store, filter: IncidentFilter, now: number): Promise<number> {
  return store.db.$count(incidents, conditions(filter, now));
}

/** Newest first. */
export async function pageOfIncidents(
  store: Store,
  query: IncidentQuery,
  now: number,
): Promise<Omit<IncidentPage, 'total'>> {
  const where = and(conditions(query, now), afterCursor(query.cursor, [incidents.seq]));
  const selected = await store.db
    .select()
    .from(incidents)
    .where(where)
    .orderBy(desc(incidents.seq))
    .limit(query.limit + 1);
  const { rows, nextCursor } = toPage(selected, query.limit, ({ seq }) => [seq]);
  return {
    incidents: await Promise.all(rows.map(async (row) => (await openIncident(store, row)).incident)),
    nextCursor,
  };
}

export async function listIncidents(store: Store, query: IncidentQuery, now: number): Promise<IncidentPage> {
  const [page, total] = await Promise.all([pageOfIncidents(store, query, now), countIncidents(store, query, now)]);
  return { ...page, total };
}

export async function timelineOf(store: Store, { key }: IncidentRow): Promise<TimelineEntry[]> {
  const rows = await store.db
    .select()
    .from(incidentEvents)
    .where(eq(incidentEvents.incidentKey, key))
    .orderBy(incidentEvents.id);
  return Promise.all(
    rows.map(async ({ id, at, kind, sealed }) => ({
      id: String(id),
      at: iso(at),
      kind,
      ...(await store.keyring.open<{ actor: string; text: string }>(sealed, purposeOf(key))),
    })),
  );
}

export async function changedIncidents(store: Store, query: ChangeQuery): Promise<Batch<Incident>> {
  const order = [incidents.updatedAt, incidents.id];
  const selected = await store.db
    .select()
    .from(incidents)
    .where(changedAfter(query, order))
    .orderBy(...order)
    .limit(query.limit + 1);
  const { rows, nextCursor } = toPage(selected, query.limit, (row) => [row.updatedAt, row.id]);
  return { records: await Promise.all(rows.map(async (row) => (await openIncident(store, row)).incident)), nextCursor };
}
