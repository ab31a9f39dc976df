-- `record` follows the bundled data file. `correction` is an admin's, and no upgrade touches it.
CREATE TABLE offices (
  id TEXT PRIMARY KEY,
  record TEXT NOT NULL,
  correction TEXT,
  created_at INTEGER NOT NULL,
  updated_at INTEGER NOT NULL
);
CREATE INDEX offices_updated ON offices (updated_at);

CREATE TABLE facilities (
  id TEXT PRIMARY KEY,
  name TEXT NOT NULL COLLATE NOCASE,
  agency TEXT,
  sector TEXT,
  state TEXT,
  lng REAL NOT NULL,
  lat REAL NOT NULL,
  operational INTEGER,
  security_level TEXT,
  last_updated TEXT,
  updated_at INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX facilities_by_name ON facilities (name, id, state, sector);

-- Totals, rebuilt with each import, so that a page of the list does not count the table.
CREATE TABLE facility_counts (
  state TEXT,
  sector TEXT,
  total INTEGER NOT NULL
);
