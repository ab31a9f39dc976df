import { z } from 'zod';
import { found, Problem } from '#core/common/errors.ts';
import { siteOrigin } from '#core/common/site.ts';
import { MAX_BUNDLE_BYTES } from '#core/stix/limits.ts';
import { fromMicroseconds } from '#core/stix/timestamps.ts';
import { COLLECTION_ALIASES, COLLECTIONS, type CollectionAlias, findCollection } from '#core/taxii/collections.ts';
import {
  acceptsTaxii,
  type ObjectQuery,
  parseObjectQuery,
  STIX_MEDIA_TYPE,
  TAXII_MEDIA_TYPE,
} from '#core/taxii/query.ts';
import { withWholeIncidents } from '#db/stix/incidents.ts';
import { holdsObject, type ObjectRow, pageOfObjects } from '#db/stix/queries.ts';
import { type Call, type Route, route } from '#functions/http/route.ts';
import { TAXII_DISCOVERY, taxiiAnswer, taxiiError } from '#functions/http/taxii-answers.ts';

const API_ROOT = `${TAXII_DISCOVERY}api/`;
const COLLECTION = `${API_ROOT}collections/{collection}/`;

const inCollection = z.object({ collection: z.string().describe('Its id or alias') });
const ofObject = inCollection.extend({ id: z.string() });

/** For the API reference. `parseObjectQuery` applies the standard's stricter rules. */
const filters = z
  .object({
    added_after: z.string().describe('`X-TAXII-Date-Added-Last` of the last poll'),
    limit: z.string().describe('At most 1000'),
    next: z.string().describe('`next` of the page before'),
    'match[id]': z.string(),
    'match[type]': z.string(),
    'match[version]': z.string().describe('`last` (the default), `first`, `all` or timestamps'),
    'match[spec_version]': z.string(),
  })
  .partial();

type TaxiiCall = Call<'public', { collection?: string; id?: string } | undefined>;

type Endpoint = Pick<Route, 'path' | 'summary' | 'query' | 'status'> & {
  method?: Route['method'];
  params?: z.ZodType<TaxiiCall['params']>;
  handle(call: TaxiiCall): Promise<Response> | Response;
};

/** Access goes by collection, so each handler decides it. */
function endpoint({ handle, method = 'GET', ...definition }: Endpoint): Route {
  return route({
    ...definition,
    method,
    access: 'public',
    answer: { contentType: TAXII_MEDIA_TYPE, description: 'As TAXII 2.1 defines it' },
    handle: (call) =>
      acceptsTaxii(call.request.headers.get('Accept') ?? undefined)
        ? handle(call)
        : taxiiError(406, `The Accept header must allow ${TAXII_MEDIA_TYPE}.`),
  });
}

const resource = (value: object): Response => taxiiAnswer(JSON.stringify(value));

const collectionOf = ({ params }: TaxiiCall): CollectionAlias =>
  found(findCollection(params?.collection ?? ''), 'There is no such collection.');

function readable(call: TaxiiCall): CollectionAlias {
  const alias = collectionOf(call);
  if (COLLECTIONS[alias].isPublic || call.seesPrivate) return alias;
  throw new Problem('unauthenticated', 'This collection needs an API token, as a bearer token or a Basic password.');
}

function describe(alias: CollectionAlias, { seesPrivate }: TaxiiCall): object {
  const { isPublic, ...named } = COLLECTIONS[alias];
  return { ...named, alias, can_read: isPublic || seesPrivate, can_write: false, media_types: [STIX_MEDIA_TYPE] };
}

const versionText = ({ version, added }: ObjectRow): string => version ?? fromMicroseconds(added);

const LISTINGS = {
  objects: { key: 'objects', json: (row: ObjectRow): string => row.body },
  versions: { key: 'versions', json: (row: ObjectRow): string => JSON.stringify(versionText(row)) },
  manifest: {
    key: 'objects',
    json: (row: ObjectRow): string =>
      JSON.stringify({
        id: row.id,
        date_added: fromMicroseconds(row.added),
        version: versionText(row),
        media_type: STIX_MEDIA_TYPE,
      }),
  },
};

async function list(
  call: TaxiiCall,
  listing: keyof typeof LISTINGS,
  fixed: Partial<ObjectQuery> = {},
): Promise<Response> {
  const collection = readable(call);
  const id = call.params?.id;
  const query = { ...parseObjectQuery(call.url.searchParams), ...(id && { ids: [id] }), ...fixed };
  const { rows: stored, more } = await pageOfObjects(call.store, collection, query, listing === 'objects');
  const rows = listing === 'objects' ? await withWholeIncidents(call.store, stored, call.now) : stored;
  const [first, last] = [rows[0], rows.at(-1)];
  if (!first || !last) {
    if (id && !(await holdsObject(call.store, collection, id)))
      throw new Problem('not_found', 'There is no such object.');
    return resource({});
  }
  const { key, json } = LISTINGS[listing];
  const next = more ? `"next":"${last.added}",` : '';
  return taxiiAnswer(`{"more":${more},${next}"${key}":[${rows.map(json).join(',')}]}`, {
    'X-TAXII-Date-Added-First': fromMicroseconds(first.added),
    'X-TAXII-Date-Added-Last': fromMicroseconds(last.added),
  });
}

function refuseWriting(call: TaxiiCall): never {
  readable(call);
  throw new Problem('forbidden', 'This server is read-only. To add objects, use POST /api/stix/import.');
}

export const taxiiRoutes: Route[] = [
  endpoint({
    path: TAXII_DISCOVERY,
    summary: 'Discovery',
    handle({ context, url }) {
      const root = siteOrigin(context.env.PUBLIC_URL, url.origin) + API_ROOT;
      return resource({
        title: 'Watchfloor',
        description: 'A read-only TAXII 2.1 server.',
        default: root,
        api_roots: [root],
      });
    },
  }),
  endpoint({
    path: API_ROOT,
    summary: 'The API root',
    handle: () => resource({ title: 'Watchfloor', versions: [TAXII_MEDIA_TYPE], max_content_length: MAX_BUNDLE_BYTES }),
  }),
  endpoint({
    path: `${API_ROOT}collections/`,
    summary: 'The collections. `can_read` tells which of them need a token',
    handle: (call) => resource({ collections: COLLECTION_ALIASES.map((alias) => describe(alias, call)) }),
  }),
  endpoint({
    path: COLLECTION,
    summary: 'One collection',
    params: inCollection,
    handle: (call) => resource(describe(collectionOf(call), call)),
  }),
  endpoint({
    path: `${COLLECTION}manifest/`,
    summary: 'The id, version and date added of each object',
    params: inCollection,
    query: filters,
    handle: (call) => list(call, 'manifest'),
  }),
  endpoint({
    path: `${COLLECTION}objects/`,
    summary: 'Objects, in the order in which they were added',
    params: inCollection,
    query: filters,
    handle: (call) => list(call, 'objects'),
  }),
  endpoint({
    path: `${COLLECTION}objects/{id}/`,
    summary: 'One object',
    params: ofObject,
    query: filters.omit({ 'match[id]': true, 'match[type]': true }),
    handle: (call) => list(call, 'objects'),
  }),
  endpoint({
    path: `${COLLECTION}objects/{id}/versions/`,
    summary: "An object's versions",
    params: ofObject,
    query: filters.omit({ 'match[id]': true, 'match[type]': true, 'match[version]': true }),
    handle: (call) => list(call, 'versions', { versions: ['all'] }),
  }),
  endpoint({
    method: 'POST',
    path: `${COLLECTION}objects/`,
    summary: 'Always refused',
    status: 403,
    params: inCollection,
    handle: refuseWriting,
  }),
  endpoint({
    method: 'DELETE',
    path: `${COLLECTION}objects/{id}/`,
    summary: 'Always refused',
    status: 403,
    params: ofObject,
    handle: refuseWriting,
  }),
];
