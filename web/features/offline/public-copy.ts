import type { Query } from '@tanstack/react-query';
import { DAY, HOUR, MINUTE } from '#core/common/time.ts';
import { ApiError } from '#web/lib/api.ts';
import { noteServerHeaders } from '#web/lib/server.ts';
import { apiUrl } from '#web/lib/transport.ts';
import { KEPT_AT, type KeepRequest, PUBLIC_CACHE } from '#web/service-worker/contract.ts';

/** What works with the server down, and how old its copy may grow while the server is up. */
const MAX_AGES: Record<string, number> = {
  '/api/overview': 4 * MINUTE,
  '/api/federal-entities': HOUR,
  '/api/national-contacts': DAY,
  '/api/playbooks': DAY,
};

export function keepPublicCopy(worker: ServiceWorkerRegistration): void {
  const wanted: KeepRequest = Object.entries(MAX_AGES).map(([path, maxAge]) => ({ url: apiUrl(path).href, maxAge }));
  worker.active?.postMessage(wanted);
}

/** Gives a query that could not reach the server its kept answer. The error stays, so the page shows the cause and the age. */
export async function fallBackOnCopy(query: Query): Promise<void> {
  const [path, params] = query.queryKey as string[];
  const { error } = query.state;
  const isUnreachable = error instanceof ApiError && (error.status === 0 || error.status >= 500);
  if (!isUnreachable || !path || params || !(path in MAX_AGES)) return;
  const kept = await caches.match(apiUrl(path), { cacheName: PUBLIC_CACHE });
  const answer = await kept?.json();
  if (!kept || query.state.data !== undefined) return;
  const keptAt = Number(kept.headers.get(KEPT_AT));
  noteServerHeaders(kept.headers, keptAt);
  query.setState({ data: answer.data, dataUpdatedAt: keptAt });
}
