-- One row for each value and source, so that what a private source knows never mixes into a public row.
CREATE TABLE indicators (
  -- When the row last changed, in microseconds, made unique and rising.
  seq INTEGER PRIMARY KEY,
  value TEXT NOT NULL,
  source_id TEXT NOT NULL,
  type TEXT NOT NULL,
  is_private INTEGER NOT NULL,
  tlp TEXT NOT NULL,
  host TEXT,
  prefix INTEGER,
  added_at INTEGER NOT NULL,
  first_seen INTEGER NOT NULL,
  last_seen INTEGER,
  expires_at INTEGER,
  confidence INTEGER,
  blockable INTEGER NOT NULL,
  threat TEXT,
  reference TEXT,
  tags TEXT NOT NULL
);
CREATE UNIQUE INDEX indicators_by_value ON indicators (value, source_id);
CREATE INDEX indicators_by_type ON indicators (type);
CREATE INDEX indicators_by_source ON indicators (source_id);
CREATE INDEX indicators_by_expiry ON indicators (expires_at) WHERE expires_at IS NOT NULL;
CREATE INDEX indicators_by_host ON indicators (host) WHERE host IS NOT NULL;
CREATE INDEX indicators_by_prefix ON indicators (prefix) WHERE prefix IS NOT NULL;

-- The rows of indicator lists as their publishers wrote them. They would drown the articles in `items`.
CREATE TABLE indicator_records (
  seq INTEGER PRIMARY KEY,
  source_id TEXT NOT NULL,
  key TEXT NOT NULL,
  is_private INTEGER NOT NULL,
  sort_at INTEGER NOT NULL,
  first_seen_at INTEGER NOT NULL,
  updated_at INTEGER NOT NULL,
  draft TEXT NOT NULL
);
CREATE UNIQUE INDEX indicator_records_by_key ON indicator_records (source_id, key);
CREATE INDEX indicator_records_newest ON indicator_records (source_id, sort_at, seq, is_private);

CREATE TABLE allow_list (
  id TEXT PRIMARY KEY,
  type TEXT NOT NULL,
  value TEXT NOT NULL UNIQUE,
  note TEXT NOT NULL,
  added_by TEXT NOT NULL,
  added_at INTEGER NOT NULL
) WITHOUT ROWID;
