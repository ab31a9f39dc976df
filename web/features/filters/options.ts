import { SECTOR_LABELS } from '#core/common/sectors.ts';
import { SEVERITIES } from '#core/common/severity.ts';
import { AGENCY_LABELS, FILTER_AGENCIES } from '#core/directory/agencies.ts';
import { FUNCTION_LABELS } from '#core/directory/functions.ts';
import { STATE_LABELS } from '#core/directory/states.ts';
import { type FilterGroup, INCIDENT_STATUS_FILTERS } from '#core/filters/state.ts';
import { THREAT_TYPE_LABELS } from '#core/topics/threat-types.ts';
import { labelled } from '#web/lib/options.ts';

/** Each group's values and their labels. */
export const OPTIONS: Record<FilterGroup, Record<string, string>> = {
  severityLevels: labelled(SEVERITIES),
  threatTypes: THREAT_TYPE_LABELS,
  sectors: SECTOR_LABELS,
  incidentStatus: labelled(INCIDENT_STATUS_FILTERS),
  timeRange: {
    '1h': 'Last hour',
    '6h': 'Last 6 hours',
    '24h': 'Last 24 hours',
    '7d': 'Last 7 days',
    '30d': 'Last 30 days',
    all: 'All time',
  },
  agencies: labelled(FILTER_AGENCIES, (agency) => AGENCY_LABELS[agency]),
  functions: FUNCTION_LABELS,
  states: STATE_LABELS,
};
