CREATE TABLE vulnerabilities (
  seq INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  -- NULL while nothing rates it. Items that mention the CVE follow this and kev_due.
  severity_rank INTEGER,
  kev_added TEXT,
  kev_due TEXT,
  kev_ransomware INTEGER NOT NULL DEFAULT 0,
  updated_at INTEGER NOT NULL,
  -- Sort keys, never shown. Cursors cannot compare NULL, so unknown is -1, or '~' for a vendor.
  published_sort INTEGER NOT NULL DEFAULT -1,
  cvss_sort REAL NOT NULL DEFAULT -1,
  epss_sort REAL NOT NULL DEFAULT -1,
  vendor_key TEXT NOT NULL DEFAULT '~',
  -- As last assessed, to notice a change.
  priority INTEGER,
  decision TEXT,
  kev TEXT,
  profile TEXT,
  product_keys TEXT NOT NULL DEFAULT '[]',
  search_text TEXT AS (
    id || ' ' || coalesce(kev ->> 'vendorProject', profile ->> 'vendor', '')
    || ' ' || coalesce(kev ->> 'product', profile ->> 'product', '')
    || ' ' || coalesce(kev ->> 'vulnerabilityName', profile ->> 'title', '')
    || ' ' || coalesce(kev ->> 'shortDescription', '') || ' ' || coalesce(profile ->> 'description', '')
  )
);
CREATE INDEX vulnerabilities_kev ON vulnerabilities (kev_added, id, kev_ransomware) WHERE kev_added IS NOT NULL;
CREATE INDEX vulnerabilities_updated ON vulnerabilities (updated_at);

CREATE INDEX vulnerabilities_published ON vulnerabilities (published_sort, id, cvss_sort, epss_sort);
CREATE INDEX vulnerabilities_cvss ON vulnerabilities (cvss_sort, id, epss_sort);
CREATE INDEX vulnerabilities_epss ON vulnerabilities (epss_sort, id, cvss_sort);
CREATE INDEX vulnerabilities_vendor ON vulnerabilities (vendor_key, id);
CREATE INDEX vulnerabilities_vendor_published ON vulnerabilities (vendor_key, published_sort, id);

CREATE TABLE kev_history (
  id INTEGER PRIMARY KEY,
  cve_id TEXT NOT NULL,
  at INTEGER NOT NULL,
  catalog_version TEXT NOT NULL,
  kind TEXT NOT NULL CHECK (kind IN ('added', 'changed', 'removed')),
  field TEXT,
  before TEXT,
  after TEXT
);
CREATE INDEX kev_history_cve ON kev_history (cve_id);
