import { isRecord, unique } from '#core/common/lists.ts';
import { SECTORS, type Sector } from '#core/common/sectors.ts';
import { SEVERITIES, type Severity } from '#core/common/severity.ts';
import { TIME_RANGES, type TimeRange } from '#core/common/time.ts';
import { THREAT_TYPES, type ThreatType } from '#core/topics/threat-types.ts';

export const INCIDENT_STATUS_FILTERS = [
  'new',
  'investigating',
  'contained',
  'mitigated',
  'resolved',
  'closed',
] as const;
export type IncidentStatusFilter = (typeof INCIDENT_STATUS_FILTERS)[number];

/** The advanced filters. Options within a group are alternatives; all groups must hold. */
export interface FilterState {
  agencies: string[];
  sectors: Sector[];
  functions: string[];
  states: string[];
  threatTypes: ThreatType[];
  severityLevels: Severity[];
  incidentStatus: IncidentStatusFilter[];
  timeRange: TimeRange;
}

/** The Agency and Role chips. */
export interface LegacyFilters {
  agency: string[];
  role_type: string[];
}

export type FilterGroup = keyof FilterState;
export type ListGroup = Exclude<FilterGroup, 'timeRange'>;

export const FILTER_GROUP_LABELS: Record<FilterGroup, string> = {
  severityLevels: 'Severity Levels',
  threatTypes: 'Threat Types',
  sectors: 'Infrastructure Sectors',
  incidentStatus: 'Incident Status',
  timeRange: 'Time Range',
  agencies: 'Federal Agencies',
  functions: 'Operational Functions',
  states: 'States',
};
const FILTER_GROUPS = Object.keys(FILTER_GROUP_LABELS) as FilterGroup[];

const MAX_OPTIONS = 100;

function names(value: unknown): string[] {
  const values: unknown[] = Array.isArray(value) ? value : [value];
  return unique(values.filter((name): name is string => typeof name === 'string' && name !== '')).slice(0, MAX_OPTIONS);
}

/** `Data Breach` and `data_breach` name the same option, so that an address typed by hand works. */
function options<T extends string>(value: unknown, known: readonly T[]): T[] {
  const fold = (name: string): string => name.toLowerCase().replace(/[\s-]/g, '_');
  return unique(names(value).flatMap((name) => known.filter((option) => fold(option) === fold(name))));
}

/** Keeps what it understands of an untrusted value. */
export function toFilterState(value: unknown): FilterState {
  const given = isRecord(value) ? value : {};
  return {
    agencies: names(given.agencies),
    sectors: options(given.sectors, SECTORS),
    functions: names(given.functions),
    states: names(given.states),
    threatTypes: options(given.threatTypes, THREAT_TYPES),
    severityLevels: options(given.severityLevels, SEVERITIES),
    incidentStatus: options(given.incidentStatus, INCIDENT_STATUS_FILTERS),
    timeRange: options(given.timeRange, TIME_RANGES)[0] ?? 'all',
  };
}

export function toLegacyFilters(value: unknown): LegacyFilters {
  const given = isRecord(value) ? value : {};
  return { agency: names(given.agency), role_type: names(given.role_type) };
}

export const NO_FILTERS: FilterState = toFilterState({});

export function activeGroups(filters: FilterState): FilterGroup[] {
  return FILTER_GROUPS.filter((group) =>
    group === 'timeRange' ? filters.timeRange !== 'all' : filters[group].length > 0,
  );
}

export function toggled<T>(values: readonly T[], value: T): T[] {
  return values.includes(value) ? values.filter((other) => other !== value) : [...values, value];
}
