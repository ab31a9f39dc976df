-- Running totals, so that counting items does not read them. db/items/totals.ts reads these.

-- The totals of a window cover exactly the items dated at or after its starts_at, wherever that stands.
-- A job keeps it `span` behind the clock. Until then a window starts in the far future, and is empty.
CREATE TABLE item_windows (
  name TEXT NOT NULL PRIMARY KEY,
  span INTEGER,
  starts_at INTEGER NOT NULL
) WITHOUT ROWID;
INSERT INTO item_windows VALUES ('all', NULL, -9000000000000000);
INSERT INTO item_windows SELECT value || 'h', value * 3600000, 9000000000000000 FROM json_each('[1, 6, 24, 48, 168, 720]');

-- Every combination of the filters would have nearly a row for each item. So an item is counted once in each of four
-- grains, which keep only some of the last five key columns and leave the others blank.
CREATE TABLE item_totals (
  window_name TEXT NOT NULL,
  grain TEXT NOT NULL,
  source_id TEXT NOT NULL,
  is_private INTEGER NOT NULL,
  severity_rank INTEGER NOT NULL,
  exploited INTEGER NOT NULL,
  category TEXT NOT NULL,
  topic_mask INTEGER NOT NULL,
  threat_mask INTEGER NOT NULL,
  sector_mask INTEGER NOT NULL,
  total INTEGER NOT NULL,
  PRIMARY KEY (window_name, grain, source_id, is_private, severity_rank, exploited, category, topic_mask, threat_mask, sector_mask)
) WITHOUT ROWID;
CREATE INDEX item_totals_empty ON item_totals (total) WHERE total = 0;

-- SQLite has no procedures, so inserting into a view stands in for a call.
CREATE VIEW count_item (step, window_name, is_private, severity_rank, exploited, category, source_id, topic_mask, threat_mask, sector_mask)
  AS SELECT 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 WHERE 0;
CREATE TRIGGER count_item_called INSTEAD OF INSERT ON count_item BEGIN
  INSERT INTO item_totals VALUES
    (new.window_name, 'category', '', new.is_private, new.severity_rank, new.exploited, new.category, 0, 0, 0, new.step),
    (new.window_name, 'source', new.source_id, new.is_private, new.severity_rank, new.exploited, new.category, 0, 0, 0, new.step),
    (new.window_name, 'topic', '', new.is_private, new.severity_rank, new.exploited, '', new.topic_mask, 0, 0, new.step),
    (new.window_name, 'subject', '', new.is_private, new.severity_rank, new.exploited, '', 0, new.threat_mask, new.sector_mask, new.step)
  ON CONFLICT DO UPDATE SET total = total + new.step;
END;

CREATE TRIGGER item_totals_inserted AFTER INSERT ON items BEGIN
  INSERT INTO count_item SELECT 1, name, new.is_private, new.severity_rank, new.due_date IS NOT NULL, new.category,
    new.source_id, new.topic_mask, new.threat_mask, new.sector_mask FROM item_windows WHERE starts_at <= new.sort_at;
END;

CREATE TRIGGER item_totals_deleted AFTER DELETE ON items BEGIN
  INSERT INTO count_item SELECT -1, name, old.is_private, old.severity_rank, old.due_date IS NOT NULL, old.category,
    old.source_id, old.topic_mask, old.threat_mask, old.sector_mask FROM item_windows WHERE starts_at <= old.sort_at;
END;

CREATE TRIGGER item_totals_edited
AFTER UPDATE OF sort_at, is_private, severity_rank, due_date, category, topic_mask, threat_mask, sector_mask ON items
WHEN (old.sort_at, old.is_private, old.severity_rank, old.due_date, old.category, old.topic_mask, old.threat_mask, old.sector_mask)
  IS NOT (new.sort_at, new.is_private, new.severity_rank, new.due_date, new.category, new.topic_mask, new.threat_mask, new.sector_mask)
BEGIN
  INSERT INTO count_item SELECT -1, name, old.is_private, old.severity_rank, old.due_date IS NOT NULL, old.category,
    old.source_id, old.topic_mask, old.threat_mask, old.sector_mask FROM item_windows WHERE starts_at <= old.sort_at;
  INSERT INTO count_item SELECT 1, name, new.is_private, new.severity_rank, new.due_date IS NOT NULL, new.category,
    new.source_id, new.topic_mask, new.threat_mask, new.sector_mask FROM item_windows WHERE starts_at <= new.sort_at;
END;

CREATE TRIGGER item_window_moved AFTER UPDATE OF starts_at ON item_windows BEGIN
  INSERT INTO count_item SELECT iif(new.starts_at < old.starts_at, 1, -1), new.name,
    is_private, severity_rank, due_date IS NOT NULL, category, source_id, topic_mask, threat_mask, sector_mask
  FROM items WHERE sort_at >= min(old.starts_at, new.starts_at) AND sort_at < max(old.starts_at, new.starts_at);
  DELETE FROM item_totals WHERE total = 0;
END;
