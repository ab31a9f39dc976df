CREATE TABLE assets (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  fingerprint TEXT NOT NULL UNIQUE,
  sort_name TEXT NOT NULL,
  vendor TEXT NOT NULL,
  product TEXT NOT NULL,
  version TEXT NOT NULL,
  purl TEXT NOT NULL,
  owner TEXT NOT NULL,
  exposed INTEGER,
  criticality TEXT,
  -- Set from a change until the asset's CVEs are queued. A 'baseline' change notifies nobody.
  pending TEXT CHECK (pending IN ('baseline', 'news')),
  updated_at INTEGER NOT NULL,
  match_keys TEXT NOT NULL
);
CREATE INDEX assets_by_name ON assets (sort_name);
CREATE INDEX assets_pending ON assets (pending) WHERE pending IS NOT NULL;

-- An asset and a CVE are compared only when they share a key in these two tables.
CREATE TABLE asset_keys (
  key TEXT NOT NULL,
  asset_id INTEGER NOT NULL,
  PRIMARY KEY (key, asset_id)
) WITHOUT ROWID;

CREATE TABLE cve_keys (
  key TEXT NOT NULL,
  cve_id TEXT NOT NULL,
  PRIMARY KEY (key, cve_id)
) WITHOUT ROWID;

CREATE TABLE matches (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  cve_id TEXT NOT NULL,
  asset_id INTEGER NOT NULL,
  verdict TEXT NOT NULL,
  timeline TEXT NOT NULL,
  is_exploited INTEGER NOT NULL,
  is_ransomware INTEGER NOT NULL,
  decision TEXT,
  due_at INTEGER,
  rank INTEGER NOT NULL,
  found_at INTEGER NOT NULL,
  updated_at INTEGER NOT NULL,
  state TEXT NOT NULL DEFAULT 'open',
  is_closed INTEGER AS (verdict = 'not_affected' OR state NOT IN ('open', 'fixing')) STORED,
  -- NULL follows the asset's owner.
  owner TEXT,
  note TEXT NOT NULL DEFAULT '',
  triaged_by TEXT,
  triaged_at INTEGER,
  reopened_because TEXT,
  evidence TEXT NOT NULL,
  UNIQUE (cve_id, asset_id)
);
CREATE INDEX matches_order ON matches (is_closed, rank, cve_id);
CREATE INDEX matches_by_asset ON matches (asset_id, is_closed, verdict);

CREATE TRIGGER assets_inserted AFTER INSERT ON assets BEGIN
  INSERT INTO asset_keys SELECT value, new.id FROM json_each(new.match_keys);
END;

CREATE TRIGGER assets_renamed AFTER UPDATE OF match_keys ON assets WHEN new.match_keys != old.match_keys BEGIN
  DELETE FROM asset_keys WHERE asset_id = old.id AND key IN (SELECT value FROM json_each(old.match_keys));
  INSERT INTO asset_keys SELECT value, new.id FROM json_each(new.match_keys);
END;

CREATE TRIGGER assets_deleted AFTER DELETE ON assets BEGIN
  DELETE FROM asset_keys WHERE asset_id = old.id AND key IN (SELECT value FROM json_each(old.match_keys));
  DELETE FROM matches WHERE asset_id = old.id;
END;

CREATE TRIGGER cve_keys_inserted AFTER INSERT ON vulnerabilities BEGIN
  INSERT INTO cve_keys SELECT value, new.id FROM json_each(new.product_keys);
END;

CREATE TRIGGER cve_keys_changed AFTER UPDATE OF product_keys ON vulnerabilities
WHEN new.product_keys != old.product_keys BEGIN
  DELETE FROM cve_keys WHERE cve_id = old.id AND key IN (SELECT value FROM json_each(old.product_keys));
  INSERT INTO cve_keys SELECT value, new.id FROM json_each(new.product_keys);
END;

CREATE TRIGGER cve_keys_deleted AFTER DELETE ON vulnerabilities BEGIN
  DELETE FROM cve_keys WHERE cve_id = old.id AND key IN (SELECT value FROM json_each(old.product_keys));
END;

-- The products that publishers name, for type-ahead, each in its most readable spelling.
CREATE TABLE product_names (
  seq INTEGER PRIMARY KEY,
  key TEXT NOT NULL UNIQUE,
  vendor TEXT NOT NULL,
  product TEXT NOT NULL,
  quality INTEGER NOT NULL
);
CREATE VIRTUAL TABLE product_names_fts USING fts5 (vendor, product, content = 'product_names', content_rowid = 'seq');

CREATE TRIGGER product_names_inserted AFTER INSERT ON product_names BEGIN
  INSERT INTO product_names_fts (rowid, vendor, product) VALUES (new.seq, new.vendor, new.product);
END;

CREATE TRIGGER product_names_edited AFTER UPDATE ON product_names BEGIN
  INSERT INTO product_names_fts (product_names_fts, rowid, vendor, product) VALUES ('delete', old.seq, old.vendor, old.product);
  INSERT INTO product_names_fts (rowid, vendor, product) VALUES (new.seq, new.vendor, new.product);
END;
