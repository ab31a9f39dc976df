import './api-reference.css';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { request } from '#web/lib/api.ts';
import { apiUrl } from '#web/lib/transport.ts';
import { TextField } from '#web/ui/form.tsx';
import { PageHeader, Panel } from '#web/ui/panel.tsx';
import { EmptyState, Loaded } from '#web/ui/states.tsx';
import { endpointsOf, type OpenApi } from './document.ts';
import { EndpointRow } from './endpoint.tsx';

const DOCUMENT = '/api/openapi.json';

function Reference({ document, search }: { document: OpenApi; search: string }): ReactNode {
  const words = search.toLowerCase().split(/\s+/);
  const matching = endpointsOf(document).filter(({ method, path, summary, tags }) =>
    words.every((word) => `${method} ${path} ${summary} ${tags}`.toLowerCase().includes(word)),
  );
  if (matching.length === 0) return <EmptyState title="No route matches" />;
  return Array.from(
    Map.groupBy(matching, ({ tags }) => tags.join()),
    ([tag, endpoints]) => (
      <Panel key={tag} title={tag} flush>
        {endpoints.map((endpoint) => (
          <EndpointRow key={endpoint.operationId} endpoint={endpoint} />
        ))}
      </Panel>
    ),
  );
}

export function ApiPage(): ReactNode {
  const [search, setSearch] = useState('');
  const query = useQuery({
    queryKey: [DOCUMENT],
    queryFn: async (): Promise<OpenApi> => (await request('GET', DOCUMENT)).json(),
  });
  return (
    <>
      <PageHeader title="API reference">
        Made from the <a href={apiUrl(DOCUMENT).href}>OpenAPI document</a>, which comes from the schemas that check each
        request.
      </PageHeader>
      <ul className="api-conventions">
        <li>
          A JSON answer is <code>{'{success, data, error}'}</code>, where <code>error</code> is a sentence.
        </li>
        <li>
          Send <code>Authorization: Bearer</code> and a token. Each route shows the least role that it needs; a public
          one gives more to a signed-in caller.
        </li>
        <li>
          Lists take <code>limit</code> and <code>cursor</code>, and give <code>total</code> and <code>nextCursor</code>
          . A filter takes several values separated by commas. Times are ISO 8601 in UTC.
        </li>
      </ul>
      <TextField label="Find a route" type="search" value={search} onChange={setSearch} />
      <Loaded query={query} failure="Failed to fetch the API document" skeletonRows={12}>
        {(document) => <Reference document={document} search={search} />}
      </Loaded>
    </>
  );
}
