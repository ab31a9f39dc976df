import type { Sector } from '#core/common/sectors.ts';
import type { Agency } from './agencies.ts';
import { milesBetween } from './geography.ts';
import type { Coverage, Hotline, NationalContacts, Office, Point } from './shapes.ts';
import { STATE_LABELS, type State } from './states.ts';

export const FUSION_CENTER_LIST = 'https://www.dhs.gov/fusion-center-locations-and-contact-information';

export interface Place {
  states: State[];
  sectors: Sector[];
  /** Orders the offices that share a state. It never adds or removes one. */
  position?: Point;
}

const CALL_ORDER: Agency[] = ['CISA', 'FBI', 'STATE_LOCAL', 'SECRET_SERVICE', 'FEMA', 'USCG'];

/** The lines for everyone, then those of the given sectors; with no sector, all of them. */
function hotlinesFor(hotlines: Hotline[], sectors: Sector[]): Hotline[] {
  const serves = (line: Hotline): boolean =>
    line.sectors.length === 0 || sectors.length === 0 || line.sectors.some((sector) => sectors.includes(sector));
  return hotlines.filter(serves);
}

function notesFor(state: State, offices: Office[], hasPosition: boolean): string[] {
  const serving = offices.filter(({ jurisdiction }) => jurisdiction.states.includes(state));
  const fieldOffices = serving.filter(({ parentAgency }) => parentAgency === 'FBI').length;
  const notes: string[] = [];
  if (fieldOffices > 1) {
    const order = hasPosition ? ', nearest first. The nearest is not always yours' : '';
    notes.push(
      `${fieldOffices} FBI field offices share ${STATE_LABELS[state]} by county. The directory has no county lists, so all are shown${order}.`,
    );
  }
  if (!serving.some(({ type }) => type === 'fusion_center')) {
    notes.push(`The directory has no fusion center for ${STATE_LABELS[state]}.`);
  }
  return notes;
}

/** Who serves a place: by jurisdiction first, and only then by distance. */
export function findCoverage(offices: Office[], national: NationalContacts, place: Place): Coverage {
  const { states, sectors, position } = place;
  const servesWholeState = ({ jurisdiction }: Office): boolean =>
    states.some((state) => jurisdiction.states.includes(state) && !jurisdiction.partialStates.includes(state));
  const rank = (office: Office): number =>
    CALL_ORDER.indexOf(office.parentAgency) * 2 + (servesWholeState(office) ? 0 : 1);

  const entities = offices
    .filter(
      ({ status, jurisdiction }) => status.operational && states.some((state) => jurisdiction.states.includes(state)),
    )
    .map((office) => ({
      ...office,
      distanceMiles: position && Math.round(milesBetween(position, office.location.coordinates)),
    }))
    .sort((a, b) => rank(a) - rank(b) || (a.distanceMiles ?? 0) - (b.distanceMiles ?? 0));

  return {
    entities,
    hotlines: hotlinesFor(national.hotlines, sectors),
    sectorLeads: national.sectorLeads.filter(({ sector }) => sectors.includes(sector)),
    notes: states.flatMap((state) => notesFor(state, entities, position !== undefined)),
  };
}
