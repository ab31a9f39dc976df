-- What each publisher says of each CVE. vulnerabilities.profile is worked out from these.
CREATE TABLE cve_records (
  cve_id TEXT NOT NULL,
  origin TEXT NOT NULL,
  document_id TEXT NOT NULL,
  hash TEXT NOT NULL,
  fetched_at INTEGER NOT NULL,
  record TEXT NOT NULL,
  configurations TEXT,
  PRIMARY KEY (cve_id, origin, document_id)
);

CREATE TABLE cve_events (
  id INTEGER PRIMARY KEY,
  cve_id TEXT NOT NULL,
  at INTEGER NOT NULL,
  text TEXT NOT NULL
);
CREATE INDEX cve_events_cve ON cve_events (cve_id);

-- CVEs whose facts changed, written in the same batch as the change.
CREATE TABLE assessment_queue (
  cve_id TEXT PRIMARY KEY,
  urgency INTEGER NOT NULL,
  baseline INTEGER NOT NULL,
  -- Rises if the CVE changes again while it is being assessed, which keeps it in the queue.
  revision INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;
CREATE INDEX assessment_queue_order ON assessment_queue (urgency, cve_id);

-- Nearly every percentile moves every day, so a hundred CVEs share a row.
CREATE TABLE epss_blocks (
  prefix TEXT NOT NULL PRIMARY KEY,
  day TEXT NOT NULL,
  model TEXT NOT NULL,
  scores TEXT NOT NULL
);

CREATE TABLE epss_moves (
  cve_id TEXT NOT NULL,
  day TEXT NOT NULL,
  score REAL NOT NULL,
  previous_day TEXT NOT NULL,
  previous REAL NOT NULL,
  is_new_model INTEGER NOT NULL,
  PRIMARY KEY (cve_id, day)
) WITHOUT ROWID;
CREATE INDEX epss_moves_day ON epss_moves (is_new_model, day);

-- CVE records and CSAF advisories are fetched one at a time, the lowest tier and the newest first.
CREATE TABLE wanted_documents (
  origin TEXT NOT NULL,
  id TEXT NOT NULL,
  url TEXT,
  tier INTEGER NOT NULL,
  changed_at INTEGER NOT NULL,
  attempts INTEGER NOT NULL DEFAULT 0,
  not_before INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (origin, id)
) WITHOUT ROWID;
CREATE INDEX wanted_documents_order ON wanted_documents (origin, tier, changed_at DESC);

-- When a publisher was last asked for a document, whether or not it had one.
CREATE TABLE document_checks (
  origin TEXT NOT NULL,
  id TEXT NOT NULL,
  checked_at INTEGER NOT NULL,
  PRIMARY KEY (origin, id)
) WITHOUT ROWID;

-- The last half minute of calls to services with a quota, which every isolate has to share.
CREATE TABLE service_calls (
  service TEXT NOT NULL,
  purpose TEXT NOT NULL,
  at INTEGER NOT NULL
);
