-- Kept apart from the incidents, so that the number of a destroyed one is never given out again.
CREATE TABLE incident_numbers (
  year INTEGER PRIMARY KEY,
  last INTEGER NOT NULL
);

-- All that people wrote is in the sealed columns, encrypted for this row's key.
CREATE TABLE incidents (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  key TEXT NOT NULL UNIQUE,
  id TEXT NOT NULL UNIQUE,
  request_hash TEXT UNIQUE,
  revision INTEGER NOT NULL,
  status TEXT NOT NULL,
  severity TEXT NOT NULL,
  team_id TEXT,
  -- When the incidents job must next look at its alert and its reporting clocks.
  next_check_at INTEGER,
  created_at INTEGER NOT NULL,
  updated_at INTEGER NOT NULL,
  sealed TEXT NOT NULL
);
CREATE INDEX incidents_status ON incidents (status);
CREATE INDEX incidents_created ON incidents (created_at);
CREATE INDEX incidents_updated ON incidents (updated_at, id);
CREATE INDEX incidents_checks ON incidents (next_check_at) WHERE next_check_at IS NOT NULL;

CREATE TRIGGER incidents_stale_write BEFORE UPDATE OF revision ON incidents WHEN new.revision != old.revision + 1 BEGIN
  SELECT RAISE(ABORT, 'stale incident');
END;

CREATE TABLE incident_events (
  id INTEGER PRIMARY KEY,
  incident_key TEXT NOT NULL REFERENCES incidents (key) ON DELETE CASCADE,
  at INTEGER NOT NULL,
  kind TEXT NOT NULL,
  sealed TEXT NOT NULL
);
CREATE INDEX incident_events_incident ON incident_events (incident_key, kind, at);
CREATE INDEX incident_events_resolved ON incident_events (at) WHERE kind = 'resolved';

-- The timeline is append-only. Only a key rotation rewrites `sealed`, and only destroying the incident removes entries.
CREATE TRIGGER incident_events_fixed BEFORE UPDATE OF id, incident_key, at, kind ON incident_events BEGIN
  SELECT RAISE(ABORT, 'the timeline is append-only');
END;
CREATE TRIGGER incident_events_kept BEFORE DELETE ON incident_events
WHEN EXISTS (SELECT 1 FROM incidents WHERE key = old.incident_key) BEGIN
  SELECT RAISE(ABORT, 'the timeline is append-only');
END;

-- The file itself is in R2, encrypted, at evidence/<incident key>/<id>.
CREATE TABLE evidence (
  id TEXT PRIMARY KEY,
  incident_key TEXT NOT NULL REFERENCES incidents (key) ON DELETE CASCADE,
  sha256 TEXT NOT NULL,
  size INTEGER NOT NULL,
  at INTEGER NOT NULL,
  sealed TEXT NOT NULL
) WITHOUT ROWID;
CREATE INDEX evidence_incident ON evidence (incident_key);

-- Only those that an admin edited or added.
CREATE TABLE playbooks (
  id TEXT PRIMARY KEY,
  content TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE teams (
  id TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  status TEXT NOT NULL,
  location TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE emergency_contacts (
  id TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  phone TEXT NOT NULL,
  type TEXT NOT NULL,
  status TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE automation_log (
  id INTEGER PRIMARY KEY,
  at INTEGER NOT NULL,
  text TEXT NOT NULL
);

CREATE TRIGGER stix_follow_deleted_incident AFTER DELETE ON incidents BEGIN
  DELETE FROM stix_objects WHERE record = 'incidents:' || old.id;
END;
