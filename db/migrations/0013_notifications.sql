CREATE TABLE targets (
  id TEXT PRIMARY KEY,
  settings TEXT NOT NULL,
  channel TEXT NOT NULL,
  sealed_endpoint TEXT NOT NULL,
  endpoint_hint TEXT NOT NULL,
  failures INTEGER NOT NULL DEFAULT 0,
  last_error TEXT,
  last_sent_at INTEGER
) WITHOUT ROWID;

-- The outbox: who is to hear of which alert, written in the alert's own batch.
CREATE TABLE notices (
  id INTEGER PRIMARY KEY,
  alert_id TEXT NOT NULL REFERENCES alerts (id) ON DELETE CASCADE,
  recipient TEXT NOT NULL,
  news TEXT NOT NULL,
  -- NULL until delivery gathers the recipient's notices into one message.
  message_id TEXT
);
CREATE INDEX notices_message ON notices (message_id, recipient);
CREATE INDEX notices_alert ON notices (alert_id);

CREATE TABLE messages (
  seq INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  recipient TEXT NOT NULL,
  recipient_name TEXT NOT NULL,
  status TEXT NOT NULL CHECK (status IN ('pending', 'sent', 'dead')),
  failures INTEGER NOT NULL DEFAULT 0,
  next_attempt_at INTEGER,
  -- A user's id, or '*' for everyone, if it is shown in the inbox.
  inbox_for TEXT,
  -- For a PagerDuty page: 0 while open, 1 once acknowledged, NULL once resolved.
  page_stage INTEGER,
  created_at INTEGER NOT NULL,
  updated_at INTEGER NOT NULL,
  attempts TEXT NOT NULL DEFAULT '[]',
  content TEXT NOT NULL
);
CREATE INDEX messages_due ON messages (next_attempt_at) WHERE next_attempt_at IS NOT NULL;
CREATE INDEX messages_status ON messages (status);
CREATE INDEX messages_inbox ON messages (inbox_for) WHERE inbox_for IS NOT NULL;
CREATE INDEX messages_pages ON messages (page_stage) WHERE page_stage IS NOT NULL;

-- The newest inbox message that each reader has seen.
CREATE TABLE inbox_marks (
  reader_id TEXT PRIMARY KEY,
  seq INTEGER NOT NULL
) WITHOUT ROWID;
