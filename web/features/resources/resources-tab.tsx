import './resources.css';
import { type ReactNode, useState } from 'react';
import { RESOURCE_CATEGORIES, RESOURCES, type ResourceCategory } from '#core/resources/resources.ts';
import { labelled } from '#web/lib/options.ts';
import { Choice } from '#web/ui/choice.tsx';
import { ExternalLink } from '#web/ui/external-link.tsx';
import { NamedIcon } from '#web/ui/named-icon.tsx';
import { PageHeader } from '#web/ui/panel.tsx';

const CATEGORY_OPTIONS = {
  '': 'All Resources',
  ...labelled(RESOURCE_CATEGORIES, (name) => name),
};

export function ResourcesTab(): ReactNode {
  const [category, setCategory] = useState<ResourceCategory | ''>('');
  const shown = RESOURCES.filter((resource) => !category || resource.category === category);
  return (
    <>
      <PageHeader title="Cybersecurity Resources">
        Links to other sites, which open in a new tab. Watchfloor does not check them.
      </PageHeader>
      <Choice label="Category" options={CATEGORY_OPTIONS} value={category} onChange={setCategory} />
      <ul className="resources" aria-label="Resources">
        {shown.map(({ title, description, url, icon }) => (
          <li key={url}>
            <ExternalLink className="resource" href={url}>
              <NamedIcon name={icon} />
              <strong>{title}</strong>
              <span>{description}</span>
              <span className="meta">{new URL(url).hostname.replace(/^www\./, '')}</span>
            </ExternalLink>
          </li>
        ))}
      </ul>
      <p className="muted" role="status">
        Showing {shown.length} resources • Total {RESOURCES.length} cybersecurity resources available
      </p>
    </>
  );
}
