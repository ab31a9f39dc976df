CREATE TABLE item_marks (
  reader_id TEXT NOT NULL,
  item_seq INTEGER NOT NULL REFERENCES items (seq) ON DELETE CASCADE,
  -- Null follows the reader's `read_before`.
  read INTEGER,
  starred INTEGER NOT NULL,
  PRIMARY KEY (reader_id, item_seq)
) WITHOUT ROWID;
CREATE INDEX item_marks_by_item ON item_marks (item_seq);
CREATE INDEX item_marks_starred ON item_marks (reader_id) WHERE starred;

CREATE TABLE readers (
  id TEXT PRIMARY KEY,
  -- "Mark all read" as one number, in place of a row for each item.
  read_before INTEGER NOT NULL DEFAULT 0,
  last_seen_at INTEGER NOT NULL,
  previous_visit_at INTEGER
) WITHOUT ROWID;

CREATE TABLE saved_filters (
  id TEXT PRIMARY KEY,
  owner_id TEXT NOT NULL,
  name TEXT NOT NULL,
  filters TEXT NOT NULL,
  search TEXT NOT NULL,
  alerts INTEGER NOT NULL,
  created_at INTEGER NOT NULL,
  UNIQUE (owner_id, name)
) WITHOUT ROWID;

CREATE TABLE briefings (
  is_private INTEGER NOT NULL,
  date TEXT NOT NULL,
  level TEXT NOT NULL,
  body TEXT NOT NULL,
  PRIMARY KEY (is_private, date)
);
