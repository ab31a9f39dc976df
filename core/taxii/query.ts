import { Problem } from '#core/common/errors.ts';
import { isTimestamp, sortable, toMicroseconds } from '#core/stix/timestamps.ts';

export const TAXII_MEDIA_TYPE = 'application/taxii+json;version=2.1';
export const STIX_MEDIA_TYPE = 'application/stix+json;version=2.1';
const MAX_PAGE = 1000;
const MAX_MATCH_VALUES = 200;
/** Each becomes a condition with its own parameters, of which D1 allows 100. */
const MAX_VERSIONS = 20;

/** The filters of TAXII 2.1, section 3.4. Values within a field are alternatives; all fields must hold. */
export interface ObjectQuery {
  /** Microseconds: only what was added later. It is both `added_after` and the `next` of an earlier page. */
  after: number;
  limit: number;
  ids: string[];
  types: string[];
  /** `first`, `last`, `all` or sortable timestamps. */
  versions: string[];
  specVersions: string[];
}

function single(params: URLSearchParams, name: string): string | null {
  if (params.getAll(name).length > 1) throw new Problem('invalid', `${name} may be given only once.`);
  return params.get(name);
}

function matchValues(params: URLSearchParams, field: string): string[] {
  const most = field === 'version' ? MAX_VERSIONS : MAX_MATCH_VALUES;
  const values = single(params, `match[${field}]`)?.split(',') ?? [];
  if (values.includes('') || values.length > most) {
    throw new Problem('invalid', `match[${field}] takes from 1 to ${most} values, separated by commas.`);
  }
  return values;
}

function versionsOf(params: URLSearchParams): string[] {
  const versions = matchValues(params, 'version').map((version) => {
    if (isTimestamp(version)) return sortable(version);
    if (['first', 'last', 'all'].includes(version)) return version;
    throw new Problem('invalid', 'match[version] takes first, last, all or timestamps in UTC.');
  });
  if (new Set(versions).size < versions.length || (versions.includes('all') && versions.length > 1)) {
    throw new Problem('invalid', 'match[version] cannot repeat a value, or combine all with another.');
  }
  return versions.length > 0 ? versions : ['last'];
}

export function parseObjectQuery(params: URLSearchParams): ObjectQuery {
  const addedAfter = single(params, 'added_after');
  if (addedAfter !== null && !isTimestamp(addedAfter)) {
    throw new Problem('invalid', 'added_after must be a timestamp in UTC, such as 2026-08-21T20:00:00.000Z.');
  }
  const limit = single(params, 'limit') ?? String(MAX_PAGE);
  if (!/^0*[1-9]\d*$/.test(limit)) throw new Problem('invalid', 'limit must be a whole number above zero.');
  const next = single(params, 'next') ?? '0';
  if (!/^\d{1,16}$/.test(next)) throw new Problem('invalid', 'next must be the value that the previous page gave.');

  return {
    after: Math.max(Number(next), addedAfter === null ? 0 : toMicroseconds(addedAfter)),
    limit: Math.min(MAX_PAGE, Number(limit)),
    ids: matchValues(params, 'id'),
    types: matchValues(params, 'type'),
    versions: versionsOf(params),
    specVersions: matchValues(params, 'spec_version'),
  };
}

/** Whether an Accept header allows TAXII 2.1. Without a version, the media type means the newest one. */
export function acceptsTaxii(accept: string | undefined): boolean {
  return (accept ?? '*/*').split(',').some((range) => {
    const [type = '', ...parameters] = range.toLowerCase().replace(/[\s"]/g, '').split(';');
    if (parameters.some((parameter) => /^q=0(\.0*)?$/.test(parameter))) return false;
    if (type === '*/*' || type === 'application/*') return true;
    const version = parameters.find((parameter) => parameter.startsWith('version=')) ?? 'version=2.1';
    return type === 'application/taxii+json' && version === 'version=2.1';
  });
}
