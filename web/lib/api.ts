import { signal } from '@preact/signals-react';
import { takeEarlyAnswer } from './early-answers.ts';
import { reportEvent } from './security-events.ts';
import { noteServerHeaders } from './server.ts';
import { apiUrl, isTrusted, type RequestOptions, send, setToken } from './transport.ts';

export type Params = Record<string, string | number | boolean | readonly string[] | null | undefined>;

export class ApiError extends Error {
  /** 0 when there was no answer. */
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** The status of the latest 401 or 403, in a new object each time, for the session to react to. */
export const lastRefusal = signal<{ status: number } | null>(null);

/** `path?query`, without the parameters that are empty. */
export function withParams(path: string, params: Params = {}): string {
  const pairs = Object.entries(params).map(([name, value]) => [name, String(value ?? '')]);
  const query = new URLSearchParams(pairs.filter(([, value]) => value)).toString();
  return query ? `${path}${path.includes('?') ? '&' : '?'}${query}` : path;
}

/** Calls a path under `/api` and gives the raw answer. Throws an ApiError, with the server's own sentence, if it fails. */
export async function request(method: string, path: string, options?: RequestOptions): Promise<Response> {
  const url = apiUrl(path);
  if (!isTrusted(url)) {
    reportEvent('invalid_fetch_url', url.origin);
    throw new ApiError(0, 'Invalid URL for fetch request');
  }
  const early = method === 'GET' ? takeEarlyAnswer(path) : undefined;
  const { response, receivedAt } = await (early ?? send(method, url, options)).catch((error: Error) => {
    throw new ApiError(
      0,
      error.name === 'TimeoutError' ? 'The server did not answer in time.' : 'The server cannot be reached.',
    );
  });
  noteServerHeaders(response.headers, receivedAt);
  if (response.ok) return response;

  if (response.status === 401) setToken(null);
  if (response.status === 401 || response.status === 403) lastRefusal.value = { status: response.status };
  const answer = await response.json().catch(() => null);
  throw new ApiError(response.status, answer?.error ?? `The server answered ${response.status}.`);
}

async function data<T>(method: string, path: string, options?: RequestOptions): Promise<T> {
  const answer = await (await request(method, path, options)).json().catch(() => null);
  if (!answer?.success) throw new ApiError(0, 'The answer broke off, or did not come from Watchfloor.');
  return answer.data;
}

/** Each gives the answer's `data`. A body is sent as JSON, or as it is if it is a File or Blob. */
export const api = {
  get: <T>(path: string, params?: Params): Promise<T> => data('GET', withParams(path, params)),
  post: <T>(path: string, body?: unknown, options?: RequestOptions): Promise<T> =>
    data('POST', path, { ...options, body }),
  put: <T>(path: string, body: unknown): Promise<T> => data('PUT', path, { body }),
  patch: <T>(path: string, body: unknown): Promise<T> => data('PATCH', path, { body }),
  delete: <T>(path: string, body?: unknown): Promise<T> => data('DELETE', path, { body }),
};
