import { milesBetween, PROXIMITY_MILES } from './geography.ts';
import type { Office, Relationship } from './shapes.ts';

const RELATIONSHIP_STRENGTHS = {
  parent: 1,
  child: 1,
  task_force: 0.9,
  partner: 0.8,
  fusion_center: 0.7,
  coordination: 0.6,
} as const;

export type RelationshipType = keyof typeof RELATIONSHIP_STRENGTHS;
export const RELATIONSHIP_TYPES = Object.keys(RELATIONSHIP_STRENGTHS) as [RelationshipType, ...RelationshipType[]];

const NETWORK_DEPTH = 2;
const OPPORTUNITY_STRENGTH = 0.5;

/** Two offices that each serve part of a state may serve different parts, so they count only as neighbours. */
function shareTerritory(a: Office, b: Office): boolean {
  return a.jurisdiction.states.some((state) => {
    if (!b.jurisdiction.states.includes(state)) return false;
    const bothPartial = [a, b].every(({ jurisdiction }) => jurisdiction.partialStates.includes(state));
    return !bothPartial || milesBetween(a.location.coordinates, b.location.coordinates) <= PROXIMITY_MILES;
  });
}

const isCisaRegion = (office: Office): boolean => office.parentAgency === 'CISA' && office.type === 'regional_office';

/** What `other` is to `office`, where the facts imply something. The reverse is filled in afterwards. */
function derivedType(office: Office, other: Office): RelationshipType | null {
  if (office.type === 'headquarters') return other.parentAgency === office.parentAgency ? 'child' : null;
  if (isCisaRegion(office) && other.type === 'laboratory') {
    return office.jurisdiction.states.includes(other.location.state) ? 'coordination' : null;
  }
  if (!shareTerritory(office, other)) return null;
  if (other.type === 'fusion_center') {
    if (office.type === 'fusion_center') return 'coordination';
    return isCisaRegion(office) || office.type === 'field_office' ? 'fusion_center' : null;
  }
  if (isCisaRegion(office)) return other.parentAgency === 'FEMA' ? 'partner' : 'coordination';
  return null;
}

function reverse(type: RelationshipType): RelationshipType {
  if (type === 'parent') return 'child';
  return type === 'child' ? 'parent' : type;
}

/** Gives every office its relationships, in both directions. A stated relationship replaces a derived one. */
export function relate(offices: Office[]): Office[] {
  const links = new Map(offices.map(({ id }) => [id, new Map<string, Relationship>()]));
  const link = (from: string, { relatedEntityId: to, relationshipType, active }: Relationship): void => {
    if (from === to || !links.has(to)) return;
    links.get(from)?.set(to, { relatedEntityId: to, relationshipType, active });
    links.get(to)?.set(from, { relatedEntityId: from, relationshipType: reverse(relationshipType), active });
  };

  for (const office of offices) {
    for (const other of offices) {
      const relationshipType = derivedType(office, other);
      if (relationshipType) link(office.id, { relatedEntityId: other.id, relationshipType, active: true });
    }
  }
  for (const office of offices) for (const stated of office.relationships) link(office.id, stated);
  return offices.map((office) => ({ ...office, relationships: [...(links.get(office.id)?.values() ?? [])] }));
}

export interface Connection {
  office: Office;
  depth: number;
  /** The type of the last step. */
  type: RelationshipType;
  /** The office before this one on the path; null for a direct relationship. */
  via: Office | null;
  /** The product of the strengths along the path. */
  strength: number;
}

/** Everything within `maxDepth` active relationships, each by its shortest and then strongest path. */
export function networkOf(origin: Office, offices: Office[], maxDepth: number = NETWORK_DEPTH): Connection[] {
  const byId = new Map(offices.map((office) => [office.id, office]));
  const reached = new Map<string, Connection>();
  let frontier = [{ office: origin, strength: 1 }];

  for (let depth = 1; depth <= maxDepth; depth++) {
    for (const from of frontier) {
      for (const { relatedEntityId, relationshipType: type, active } of from.office.relationships) {
        const office = byId.get(relatedEntityId);
        if (!active || !office || office.id === origin.id) continue;
        const strength = Math.round(from.strength * RELATIONSHIP_STRENGTHS[type] * 100) / 100;
        const known = reached.get(office.id);
        if (known && (known.depth < depth || known.strength >= strength)) continue;
        reached.set(office.id, { office, depth, type, via: depth === 1 ? null : from.office, strength });
      }
    }
    frontier = [...reached.values()].filter((connection) => connection.depth === depth);
  }
  return [...reached.values()].sort(
    (a, b) => a.depth - b.depth || b.strength - a.strength || a.office.name.localeCompare(b.office.name),
  );
}

export interface Opportunity extends Connection {
  miles: number;
}

/** Offices of other agencies that work on a shared sector and are connected strongly enough, nearest first. */
export function coordinationOpportunities(origin: Office, offices: Office[]): Opportunity[] {
  return networkOf(origin, offices)
    .filter(({ office, strength }) => strength > OPPORTUNITY_STRENGTH && office.parentAgency !== origin.parentAgency)
    .filter(({ office }) => office.sectors.some((sector) => origin.sectors.includes(sector)))
    .map((connection) => ({
      ...connection,
      miles: milesBetween(origin.location.coordinates, connection.office.location.coordinates),
    }))
    .sort((a, b) => a.miles - b.miles);
}
