import { type FilterState, type LegacyFilters, toFilterState, toLegacyFilters } from './state.ts';

/** What the dashboard keeps in its address, each field beside its parameter's name. */
export interface UrlState {
  /** `tf` */
  filters: FilterState;
  /** `f` */
  legacy: LegacyFilters;
  /** `s` */
  search: string;
  /** `z` */
  zoom: number | null;
  /** `c`: longitude, latitude */
  center: number[];
  /** `b`: west, south, east, north */
  bounds: number[];
  /** `cmp` */
  compare: string[];
}

function jsonOf(text: string | null): unknown {
  try {
    return JSON.parse(text ?? '');
  } catch {
    return null;
  }
}

function numbersOf(text: string | null, count: number): number[] {
  const numbers = (text ?? '').split(',').map((part) => (part.trim() === '' ? Number.NaN : Number(part)));
  return numbers.length === count && numbers.every(Number.isFinite) ? numbers : [];
}

/** A parameter that cannot be read counts as absent. */
export function readUrlState(params: URLSearchParams): UrlState {
  return {
    filters: toFilterState(jsonOf(params.get('tf'))),
    legacy: toLegacyFilters(jsonOf(params.get('f'))),
    search: params.get('s') ?? '',
    zoom: numbersOf(params.get('z'), 1)[0] ?? null,
    center: numbersOf(params.get('c'), 2),
    bounds: numbersOf(params.get('b'), 4),
    compare: (params.get('cmp') ?? '').split(',').filter(Boolean),
  };
}

function chosenAsJson(groups: FilterState | LegacyFilters): string {
  const chosen = Object.entries(groups).filter(([, value]) => value.length > 0 && value !== 'all');
  return chosen.length > 0 ? JSON.stringify(Object.fromEntries(chosen)) : '';
}

/** The same parameters with these fields replaced. Empty values leave the address; other parameters stay. */
export function writeUrlState(params: URLSearchParams, change: Partial<UrlState>): URLSearchParams {
  const state = { ...readUrlState(params), ...change };
  const texts = {
    tf: chosenAsJson(state.filters),
    f: chosenAsJson(state.legacy),
    s: state.search,
    z: String(state.zoom ?? ''),
    c: state.center.join(','),
    b: state.bounds.join(','),
    cmp: state.compare.join(','),
  };
  const next = new URLSearchParams(params);
  for (const [name, text] of Object.entries(texts)) {
    if (text === '') next.delete(name);
    else next.set(name, text);
  }
  return next;
}
