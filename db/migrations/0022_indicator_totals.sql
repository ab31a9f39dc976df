-- Running totals, so that counting indicators does not read them. db/indicators/totals.ts reads these.

-- The instant at which the totals judge what is live. A job keeps it near the clock.
CREATE TABLE indicator_clock (at INTEGER NOT NULL);
INSERT INTO indicator_clock VALUES (0);

-- Distinct values: all of them, and those that visitors see.
CREATE TABLE indicator_totals (
  type TEXT NOT NULL PRIMARY KEY,
  total INTEGER NOT NULL,
  public_total INTEGER NOT NULL,
  live INTEGER NOT NULL,
  public_live INTEGER NOT NULL
) WITHOUT ROWID;

-- A source lists a value once, so within one source rows are values.
CREATE TABLE indicator_source_totals (
  source_id TEXT NOT NULL,
  type TEXT NOT NULL,
  is_private INTEGER NOT NULL,
  total INTEGER NOT NULL,
  PRIMARY KEY (source_id, type, is_private)
) WITHOUT ROWID;

-- SQLite has no procedures, so inserting into a view stands in for a call.
-- A row moves a total of values only if no other source's row keeps its value there.
CREATE VIEW count_indicator (step, value, source_id, type, is_private, is_live) AS SELECT 0, 0, 0, 0, 0, 0 WHERE 0;
CREATE TRIGGER count_indicator_called INSTEAD OF INSERT ON count_indicator BEGIN
  INSERT INTO indicator_totals SELECT new.type,
      new.step * (count(*) = 0),
      new.step * (NOT new.is_private AND NOT total(is_public)),
      new.step * (new.is_live AND NOT total(is_live)),
      new.step * (new.is_live AND NOT new.is_private AND NOT total(is_live AND is_public))
    FROM (
      SELECT NOT is_private AS is_public, coalesce(expires_at > at, 1) AS is_live
      FROM indicators CROSS JOIN indicator_clock WHERE value = new.value AND source_id != new.source_id
    ) WHERE true
    ON CONFLICT DO UPDATE SET total = total + excluded.total, public_total = public_total + excluded.public_total,
      live = live + excluded.live, public_live = public_live + excluded.public_live;
  INSERT INTO indicator_source_totals VALUES (new.source_id, new.type, new.is_private, new.step)
    ON CONFLICT DO UPDATE SET total = total + new.step;
END;

CREATE TRIGGER indicator_totals_inserted AFTER INSERT ON indicators BEGIN
  INSERT INTO count_indicator SELECT 1, new.value, new.source_id, new.type, new.is_private, coalesce(new.expires_at > at, 1)
    FROM indicator_clock;
END;

CREATE TRIGGER indicator_totals_deleted AFTER DELETE ON indicators BEGIN
  INSERT INTO count_indicator SELECT -1, old.value, old.source_id, old.type, old.is_private, coalesce(old.expires_at > at, 1)
    FROM indicator_clock;
END;

CREATE TRIGGER indicator_totals_edited AFTER UPDATE OF is_private, expires_at ON indicators
WHEN new.is_private != old.is_private
  OR (SELECT coalesce(new.expires_at > at, 1) != coalesce(old.expires_at > at, 1) FROM indicator_clock)
BEGIN
  INSERT INTO count_indicator SELECT -1, old.value, old.source_id, old.type, old.is_private, coalesce(old.expires_at > at, 1)
    FROM indicator_clock;
  INSERT INTO count_indicator SELECT 1, new.value, new.source_id, new.type, new.is_private, coalesce(new.expires_at > at, 1)
    FROM indicator_clock;
END;
