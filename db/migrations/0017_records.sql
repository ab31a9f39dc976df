-- Which file in R2 holds a record as it was at `changed_at`. Many records share a file.
CREATE TABLE archived_records (
  kind TEXT NOT NULL,
  record_id TEXT NOT NULL,
  changed_at INTEGER NOT NULL,
  category TEXT NOT NULL,
  file TEXT NOT NULL,
  fingerprint TEXT,
  -- For a copy with encrypted parts: their key, or an older one while any part still needs it.
  key_id TEXT,
  PRIMARY KEY (kind, record_id, changed_at)
) WITHOUT ROWID;
CREATE INDEX archived_records_oldest ON archived_records (kind, changed_at);

CREATE TABLE tombstones (
  seq INTEGER PRIMARY KEY,
  kind TEXT NOT NULL,
  record_id TEXT NOT NULL,
  changed_at INTEGER NOT NULL,
  destroyed_at INTEGER NOT NULL,
  destroyed_by TEXT NOT NULL,
  -- NULL when its period ran out.
  reason TEXT,
  fingerprint TEXT
);
CREATE INDEX tombstones_record ON tombstones (kind, record_id);

-- The records that one transaction is archiving or destroying. Empty outside it.
CREATE TABLE retiring (record_id TEXT PRIMARY KEY) WITHOUT ROWID;

-- R2 files that hold something they should not. D1 decides first, and R2 follows from this queue.
CREATE TABLE purges (
  file TEXT PRIMARY KEY,
  not_before INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;

CREATE INDEX indicator_records_id ON indicator_records (source_id || ' ' || key);
CREATE INDEX indicator_records_updated ON indicator_records (updated_at);

-- What left the database stays out while its publisher says nothing new of it.
-- The fingerprints are those of db/records/kinds.ts. Articles are checked in db/items/save.ts.
CREATE VIEW retired_records AS
  SELECT kind, record_id, fingerprint FROM archived_records UNION ALL SELECT kind, record_id, fingerprint FROM tombstones;

CREATE TRIGGER indicators_retired BEFORE INSERT ON indicators WHEN EXISTS (
  SELECT 1 FROM retired_records WHERE kind = 'indicator' AND record_id = new.value
    AND instr(fingerprint, json_array(new.source_id, new.last_seen / 86400000, new.expires_at))
) BEGIN
  SELECT RAISE(IGNORE);
END;

CREATE TRIGGER indicator_records_retired BEFORE INSERT ON indicator_records WHEN EXISTS (
  SELECT 1 FROM retired_records WHERE kind = 'list-record' AND record_id = new.source_id || ' ' || new.key
    AND instr(fingerprint, json_array(new.draft ->> 'publishedAt', length(new.draft)))
) BEGIN
  SELECT RAISE(IGNORE);
END;

CREATE TRIGGER stix_objects_retired BEFORE INSERT ON stix_objects WHEN new.collection = 'received' AND EXISTS (
  SELECT 1 FROM retired_records WHERE kind = 'stix' AND record_id = new.id AND instr(fingerprint, json_array(new.version))
) BEGIN
  SELECT RAISE(IGNORE);
END;
