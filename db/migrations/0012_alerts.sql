CREATE TABLE alerts (
  seq INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  subject TEXT NOT NULL UNIQUE,
  version INTEGER NOT NULL,
  status TEXT NOT NULL,
  level TEXT NOT NULL,
  is_ours INTEGER NOT NULL,
  -- The queue's order: open before closed, ours before the rest, unanswered before answered.
  band INTEGER NOT NULL,
  -- Within a band: ours by deadline, and the rest newest first.
  place INTEGER NOT NULL,
  next_check_at INTEGER,
  created_at INTEGER NOT NULL,
  updated_at INTEGER NOT NULL,
  document TEXT NOT NULL
);
CREATE INDEX alerts_queue ON alerts (band, place, seq, status, is_ours, level);
CREATE INDEX alerts_timers ON alerts (next_check_at) WHERE next_check_at IS NOT NULL;
CREATE INDEX alerts_updated ON alerts (updated_at, id);

-- Aborts the whole batch, so that a stale write leaves no history and sends nothing.
CREATE TRIGGER alerts_stale_write BEFORE UPDATE OF document ON alerts WHEN new.version != old.version + 1 BEGIN
  SELECT RAISE(ABORT, 'stale alert');
END;

CREATE TABLE alert_events (
  id INTEGER PRIMARY KEY,
  alert_id TEXT NOT NULL REFERENCES alerts (id) ON DELETE CASCADE,
  at INTEGER NOT NULL,
  kind TEXT NOT NULL,
  actor TEXT NOT NULL,
  text TEXT NOT NULL
);
CREATE INDEX alert_events_alert ON alert_events (alert_id);

CREATE TABLE alert_links (
  from_id TEXT NOT NULL REFERENCES alerts (id) ON DELETE CASCADE,
  to_id TEXT NOT NULL,
  reason TEXT NOT NULL,
  PRIMARY KEY (from_id, to_id)
) WITHOUT ROWID;

-- CVEs named in the change log, waiting for their assessment so that each is judged once, with its matches.
CREATE TABLE alert_queue (
  cve_id TEXT PRIMARY KEY,
  baseline INTEGER NOT NULL
) WITHOUT ROWID;
