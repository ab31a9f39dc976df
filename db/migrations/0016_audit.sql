-- AUTOINCREMENT: the number of a removed entry is never given out again, so its gap shows.
CREATE TABLE audit_log (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  at INTEGER NOT NULL,
  actor TEXT NOT NULL,
  actor_id TEXT,
  event TEXT NOT NULL,
  action TEXT NOT NULL,
  -- Ids, separated by spaces.
  records TEXT NOT NULL,
  detail TEXT NOT NULL,
  -- SQL cannot hash, so it is filled in a moment later. That way writers never compete for the head.
  hash TEXT
);
CREATE INDEX audit_log_unlinked ON audit_log (seq) WHERE hash IS NULL;

-- The log is held, archived and destroyed by the day. A day is an unbroken run of entries, whatever the clock does.
CREATE TABLE audit_days (
  first_seq INTEGER PRIMARY KEY,
  last_seq INTEGER NOT NULL,
  day TEXT NOT NULL UNIQUE
);

CREATE TRIGGER audit_log_inserted AFTER INSERT ON audit_log BEGIN
  INSERT INTO audit_days
    VALUES (new.seq, new.seq, max(date(new.at / 1000, 'unixepoch'), coalesce((SELECT max(day) FROM audit_days), '')))
    ON CONFLICT (day) DO UPDATE SET last_seq = excluded.last_seq;
END;

CREATE TRIGGER audit_days_deleted AFTER DELETE ON audit_days BEGIN
  DELETE FROM audit_log WHERE seq BETWEEN old.first_seq AND old.last_seq;
END;

CREATE TRIGGER audit_log_fixed BEFORE UPDATE ON audit_log WHEN old.hash IS NOT NULL BEGIN
  SELECT RAISE(ABORT, 'the audit log is append-only');
END;

CREATE TRIGGER audit_log_kept BEFORE DELETE ON audit_log
WHEN (SELECT last_seq FROM audit_days WHERE first_seq <= old.seq ORDER BY first_seq DESC LIMIT 1) >= old.seq BEGIN
  SELECT RAISE(ABORT, 'the audit log is append-only');
END;

CREATE TABLE compliance_reports (
  seq INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  status TEXT NOT NULL CHECK (status IN ('DRAFT', 'REVIEWED', 'SUBMITTED')),
  report TEXT NOT NULL
);
