import './alerts.css';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router-dom';
import type { Alert } from '#core/alerts/shapes.ts';
import { toggled } from '#core/filters/state.ts';
import type { PagedList } from '#web/lib/queries.ts';
import { useRole } from '#web/lib/session.ts';
import { ActionButton } from '#web/ui/button.tsx';
import { Checkbox } from '#web/ui/form.tsx';
import { LevelTag } from '#web/ui/level-tag.tsx';
import { NewRows } from '#web/ui/new-rows.tsx';
import { ShowMore } from '#web/ui/states.tsx';
import { RelativeTime } from '#web/ui/time.tsx';
import { AlertCommands, sendCommand } from './commands.tsx';
import { StatusTags } from './status-tag.tsx';

const MAX_IN_BULK = 500;

function AlertRow({
  alert,
  selected,
  onSelect,
}: {
  alert: Alert;
  selected: boolean;
  onSelect: (() => void) | false;
}): ReactNode {
  return (
    <li className="alert-row" data-alert={alert.id}>
      <div>
        {onSelect && <Checkbox label={`Select ${alert.title}`} hideLabel value={selected} onChange={onSelect} />}
      </div>
      <div>
        <LevelTag level={alert.alertLevel} />
      </div>
      <div className="alert-text">
        <Link className="plain-link" to={`/alerts/${alert.id}`}>
          {alert.title}
        </Link>
        {alert.ours && <p className="muted">{alert.whyUs}</p>}
        <div className="row meta">
          <StatusTags alert={alert} />
          <span>
            {alert.source} · raised <RelativeTime at={alert.raisedAt} />
            {alert.dueAt && (
              <>
                {' · '}
                <span className="nowrap">
                  {alert.ours ? 'our deadline' : 'due'} <RelativeTime at={alert.dueAt} />
                </span>
              </>
            )}
            {alert.assignedTo && ` · owner: ${alert.assignedTo}`}
          </span>
        </div>
      </div>
      {onSelect && alert.status === 'ACTIVE' && (
        <ActionButton
          small
          aria-label={`Acknowledge ${alert.title}`}
          run={() => sendCommand([alert.id], 'acknowledge')}
        >
          Acknowledge
        </ActionButton>
      )}
    </li>
  );
}

/** New alerts wait behind a button, so that a click never lands on a row that has just moved. */
function useSeenAlerts(alerts: Alert[]): [shown: Alert[], waiting: number, showAll: () => void] {
  const newestOf = (rows: Alert[]): number => Math.max(0, ...rows.map(({ raisedAt }) => Date.parse(raisedAt)));
  const [seen, setSeen] = useState({ ids: new Set(alerts.map(({ id }) => id)), upTo: newestOf(alerts) });
  const shown = alerts.filter(({ id, raisedAt }) => seen.ids.has(id) || Date.parse(raisedAt) <= seen.upTo);
  const showAll = (): void => setSeen({ ids: new Set(alerts.map(({ id }) => id)), upTo: newestOf(alerts) });
  if (shown.length === 0 && alerts.length > 0) showAll();
  return [shown, alerts.length - shown.length, showAll];
}

export function AlertList({ alerts, list }: { alerts: Alert[]; list: PagedList<Alert> }): ReactNode {
  const [shown, waiting, showAll] = useSeenAlerts(alerts);
  const [ids, setIds] = useState<string[]>([]);
  const canAct = useRole('analyst');
  const selected = shown.filter(({ id }) => ids.includes(id));
  const selectable = shown.slice(0, MAX_IN_BULK);
  return (
    <>
      {canAct && (
        <div className="panel-bar bulk-bar">
          <Checkbox
            label={selected.length > 0 ? `${selected.length} selected` : 'Select all'}
            value={selected.length >= selectable.length}
            onChange={(isOn) => setIds(isOn ? selectable.map(({ id }) => id) : [])}
          />
          {selected.length > 0 && <AlertCommands alerts={selected} small />}
        </div>
      )}
      <NewRows waiting={waiting} noun={['new alert']} variant="danger" onShow={showAll} />
      <ul className="rows">
        {shown.map((alert) => (
          <AlertRow
            key={alert.id}
            alert={alert}
            selected={ids.includes(alert.id)}
            onSelect={canAct && (() => setIds(toggled(ids, alert.id)))}
          />
        ))}
      </ul>
      <ShowMore list={list} shown={shown.length} onMore={showAll} />
    </>
  );
}
