CREATE TABLE legal_holds (
  id INTEGER PRIMARY KEY,
  -- A category, or one record as '<kind>:<id>'.
  target TEXT NOT NULL,
  reason TEXT NOT NULL,
  placed_by TEXT NOT NULL,
  placed_at INTEGER NOT NULL,
  released_by TEXT,
  released_at INTEGER,
  release_reason TEXT
);
CREATE INDEX legal_holds_active ON legal_holds (target) WHERE released_at IS NULL;
CREATE VIEW active_holds AS SELECT target FROM legal_holds WHERE released_at IS NULL;

-- The messages that a hold covers: all that name a held incident or CVE.
CREATE VIEW held_messages AS SELECT seq FROM messages WHERE EXISTS (
  SELECT 1 FROM active_holds WHERE instr(content, CASE
    WHEN target = 'incident' THEN 'INC-'
    WHEN target = 'vulnerability' THEN 'CVE-'
    WHEN target GLOB 'incident:*' OR target GLOB 'vulnerability:*' THEN substr(target, instr(target, ':') + 1)
  END)
);

CREATE TRIGGER legal_holds_held BEFORE DELETE ON legal_holds
WHEN old.released_at IS NULL BEGIN
  SELECT RAISE(ABORT, 'Cannot destroy data under legal hold');
END;

CREATE TRIGGER items_held BEFORE DELETE ON items
WHEN EXISTS (SELECT 1 FROM active_holds WHERE target IN ('threat-intel', 'item:' || old.id)) BEGIN
  SELECT RAISE(ABORT, 'Cannot destroy data under legal hold');
END;

CREATE TRIGGER indicators_held BEFORE DELETE ON indicators
WHEN EXISTS (SELECT 1 FROM active_holds WHERE target IN ('threat-intel', 'indicator:' || old.value)) BEGIN
  SELECT RAISE(ABORT, 'Cannot destroy data under legal hold');
END;

CREATE TRIGGER indicator_records_held BEFORE DELETE ON indicator_records
WHEN EXISTS (SELECT 1 FROM active_holds WHERE target IN ('threat-intel', 'list-record:' || old.source_id || ' ' || old.key)) BEGIN
  SELECT RAISE(ABORT, 'Cannot destroy data under legal hold');
END;

CREATE TRIGGER stix_objects_held BEFORE DELETE ON stix_objects
WHEN old.collection = 'received' AND EXISTS (SELECT 1 FROM active_holds WHERE target IN ('threat-intel', 'stix:' || old.id)) BEGIN
  SELECT RAISE(ABORT, 'Cannot destroy data under legal hold');
END;

CREATE TRIGGER briefings_held BEFORE DELETE ON briefings
WHEN EXISTS (SELECT 1 FROM active_holds WHERE target IN ('threat-intel', 'briefing:' || old.date)) BEGIN
  SELECT RAISE(ABORT, 'Cannot destroy data under legal hold');
END;

CREATE TRIGGER vulnerabilities_held BEFORE DELETE ON vulnerabilities
WHEN EXISTS (SELECT 1 FROM active_holds WHERE target IN ('vulnerability', 'vulnerability:' || old.id)) BEGIN
  SELECT RAISE(ABORT, 'Cannot destroy data under legal hold');
END;

CREATE TRIGGER cve_records_held BEFORE DELETE ON cve_records
WHEN EXISTS (SELECT 1 FROM active_holds WHERE target IN ('vulnerability', 'vulnerability:' || old.cve_id)) BEGIN
  SELECT RAISE(ABORT, 'Cannot destroy data under legal hold');
END;

CREATE TRIGGER cve_events_held BEFORE DELETE ON cve_events
WHEN EXISTS (SELECT 1 FROM active_holds WHERE target IN ('vulnerability', 'vulnerability:' || old.cve_id)) BEGIN
  SELECT RAISE(ABORT, 'Cannot destroy data under legal hold');
END;

CREATE TRIGGER kev_history_held BEFORE DELETE ON kev_history
WHEN EXISTS (SELECT 1 FROM active_holds WHERE target IN ('vulnerability', 'vulnerability:' || old.cve_id)) BEGIN
  SELECT RAISE(ABORT, 'Cannot destroy data under legal hold');
END;

CREATE TRIGGER matches_held BEFORE DELETE ON matches
WHEN EXISTS (SELECT 1 FROM active_holds WHERE target IN ('vulnerability', 'vulnerability:' || old.cve_id)) BEGIN
  SELECT RAISE(ABORT, 'Cannot destroy data under legal hold');
END;

-- Each EPSS import drops old history, and must not fail for a hold.
CREATE TRIGGER epss_moves_held BEFORE DELETE ON epss_moves
WHEN EXISTS (SELECT 1 FROM active_holds WHERE target IN ('vulnerability', 'vulnerability:' || old.cve_id)) BEGIN
  SELECT RAISE(IGNORE);
END;

CREATE TRIGGER alerts_held BEFORE DELETE ON alerts
WHEN EXISTS (SELECT 1 FROM active_holds WHERE target IN (replace(old.subject, 'cve:', 'vulnerability:'), replace(substr(old.subject, 1, instr(old.subject, ':') - 1), 'cve', 'vulnerability'))) BEGIN
  SELECT RAISE(ABORT, 'Cannot destroy data under legal hold');
END;

CREATE TRIGGER messages_held BEFORE DELETE ON messages
WHEN EXISTS (SELECT 1 FROM held_messages WHERE seq = old.seq) BEGIN
  SELECT RAISE(ABORT, 'Cannot destroy data under legal hold');
END;

CREATE TRIGGER incidents_held BEFORE DELETE ON incidents
WHEN EXISTS (SELECT 1 FROM active_holds WHERE target IN ('incident', 'incident:' || old.id)) BEGIN
  SELECT RAISE(ABORT, 'Cannot destroy data under legal hold');
END;

CREATE TRIGGER evidence_held BEFORE DELETE ON evidence
WHEN EXISTS (SELECT 1 FROM active_holds WHERE target IN ('incident', (SELECT 'incident:' || id FROM incidents WHERE key = old.incident_key))) BEGIN
  SELECT RAISE(ABORT, 'Cannot destroy data under legal hold');
END;

CREATE TRIGGER automation_log_held BEFORE DELETE ON automation_log
WHEN EXISTS (SELECT 1 FROM active_holds WHERE target IN ('incident')) BEGIN
  SELECT RAISE(ABORT, 'Cannot destroy data under legal hold');
END;

CREATE TRIGGER audit_days_held BEFORE DELETE ON audit_days
WHEN EXISTS (SELECT 1 FROM active_holds WHERE target IN ('access-logs', 'audit:' || old.day)) BEGIN
  SELECT RAISE(ABORT, 'Cannot destroy data under legal hold');
END;

CREATE TRIGGER security_events_held BEFORE DELETE ON security_events
WHEN EXISTS (SELECT 1 FROM active_holds WHERE target IN ('access-logs')) BEGIN
  SELECT RAISE(ABORT, 'Cannot destroy data under legal hold');
END;

CREATE TRIGGER archived_records_held BEFORE DELETE ON archived_records
WHEN EXISTS (SELECT 1 FROM active_holds WHERE target IN (old.category, old.kind || ':' || old.record_id)) BEGIN
  SELECT RAISE(ABORT, 'Cannot destroy data under legal hold');
END;
