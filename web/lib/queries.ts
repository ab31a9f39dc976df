import {
  keepPreviousData,
  QueryClient,
  type UseMutationResult,
  useInfiniteQuery,
  useMutation,
  useQuery,
} from '@tanstack/react-query';
import { useMemo } from 'react';
import type { Subject } from '#core/changes/change.ts';
import type { Page } from '#core/common/shapes.ts';
import { MINUTE } from '#core/common/time.ts';
import { ApiError, api, type Params, withParams } from './api.ts';

export const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      // The stream says when something changed. This is the net under it.
      refetchInterval: 5 * MINUTE,
      staleTime: MINUTE / 2,
      networkMode: 'always',
      retry: (failures, error) => failures < 1 && error instanceof ApiError && error.status === 0,
    },
    mutations: { networkMode: 'always' },
  },
});

export interface QueryOptions {
  params?: Params;
  /** Fetched again when the live stream reports a change to one of these. */
  follows?: Subject[];
  enabled?: boolean;
  refetchInterval?: number | false;
}

/** What `<Loaded>` and `<Panel>` need to know of a query. */
export interface Loadable<T> {
  data: T | undefined;
  error: Error | null;
  dataUpdatedAt: number;
  isFetching: boolean;
  refetch(): unknown;
}

/** While new parameters load, the last answer for the same path stays on screen. */
export function useApi<T>(path: string, { params, follows, ...options }: QueryOptions = {}): Loadable<T> {
  return useQuery({
    queryKey: [path, withParams('', params)],
    queryFn: () => api.get<T>(path, params),
    placeholderData: (previous, query) => (query?.queryKey[0] === path ? previous : undefined),
    meta: { follows },
    ...options,
  });
}

/** Fetches ahead for a screen that will ask for this path with no parameters. */
export function prefetch(path: string): Promise<void> {
  return queryClient.prefetchQuery({ queryKey: [path, ''], queryFn: () => api.get(path) });
}

export interface PagedList<Row> extends Loadable<Row[]> {
  total: number | undefined;
  /** The rows are those of the previous parameters. */
  isPlaceholder: boolean;
  hasMore: boolean;
  loadMore(): unknown;
}

/** A list that pages by cursor. `key` names its rows in the answer, such as `threats`. */
export function usePagedList<Row>(
  path: string,
  key: string,
  { params, follows, firstPage, ...options }: QueryOptions & { firstPage?: Page } = {},
): PagedList<Row> {
  const query = useInfiniteQuery({
    queryKey: [path, withParams('', params), 'pages'],
    queryFn: ({ pageParam }) => api.get<Page>(path, { ...params, cursor: pageParam }),
    initialPageParam: '',
    getNextPageParam: (page) => page.nextCursor,
    initialData: firstPage && { pages: [firstPage], pageParams: [''] },
    placeholderData: keepPreviousData,
    meta: { follows },
    ...options,
  });
  const pages = query.data?.pages;
  const rows = useMemo(() => pages?.flatMap((page) => Reflect.get(page, key) as Row[]), [pages, key]);
  const { error, dataUpdatedAt, isFetching, refetch, hasNextPage, fetchNextPage, isPlaceholderData } = query;
  return {
    data: rows,
    total: pages?.[0]?.total,
    error,
    dataUpdatedAt,
    isFetching,
    refetch,
    isPlaceholder: isPlaceholderData,
    hasMore: hasNextPage,
    loadMore: fetchNextPage,
  };
}

export type Action<Input = void, Result = unknown> = UseMutationResult<Result, Error, Input>;

/** A write. Afterwards, even if it failed, what is on screen is fetched again. */
export function useAction<Input = void, Result = unknown>(
  run: (input: Input) => Promise<Result>,
  onDone?: (result: Result, input: Input) => void,
): Action<Input, Result> {
  return useMutation({ mutationFn: run, onSuccess: onDone, onSettled: () => void queryClient.invalidateQueries() });
}
