CREATE TABLE items (
  seq INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  source_id TEXT NOT NULL,
  -- Its source's, copied so that an index and the totals can hold it.
  category TEXT NOT NULL,
  is_private INTEGER NOT NULL,
  content_hash TEXT NOT NULL,
  published_at INTEGER,
  -- The date, held back to when it was first seen so that a future one cannot pin an item to the top.
  sort_at INTEGER NOT NULL,
  first_seen_at INTEGER NOT NULL,
  updated_at INTEGER NOT NULL,
  own_rank INTEGER NOT NULL,
  severity_rank INTEGER NOT NULL,
  due_date TEXT,
  topic_mask INTEGER NOT NULL DEFAULT 0,
  threat_mask INTEGER NOT NULL DEFAULT 0,
  sector_mask INTEGER NOT NULL DEFAULT 0,
  quality INTEGER NOT NULL DEFAULT 50,
  -- Whether its story and its actors have been looked for since it last changed.
  correlated INTEGER NOT NULL DEFAULT 0,
  -- Null while it is the only article of its story.
  story_seq INTEGER,
  topic_scores TEXT NOT NULL DEFAULT '{}',
  techniques TEXT NOT NULL DEFAULT '[]',
  title TEXT NOT NULL,
  link TEXT,
  description TEXT NOT NULL,
  cves TEXT NOT NULL,
  extras TEXT NOT NULL,
  -- Last, so that lists never read its overflow pages.
  body TEXT NOT NULL
);
CREATE INDEX items_newest ON items
  (sort_at, seq, is_private, severity_rank, source_id, category, due_date, topic_mask, threat_mask, sector_mask);
CREATE INDEX items_by_source ON items (source_id, sort_at);
CREATE INDEX items_by_severity ON items (severity_rank, sort_at);
CREATE INDEX items_updated ON items (updated_at);
CREATE INDEX items_uncorrelated ON items (sort_at) WHERE NOT correlated;
CREATE INDEX items_by_story ON items (story_seq, sort_at) WHERE story_seq IS NOT NULL;

CREATE TABLE item_cves (
  cve_id TEXT NOT NULL,
  item_seq INTEGER NOT NULL,
  PRIMARY KEY (cve_id, item_seq)
) WITHOUT ROWID;

CREATE TRIGGER item_cves_inserted AFTER INSERT ON items BEGIN
  INSERT INTO item_cves SELECT DISTINCT value, new.seq FROM json_each(new.cves);
END;

CREATE TRIGGER item_cves_deleted AFTER DELETE ON items BEGIN
  DELETE FROM item_cves WHERE item_seq = old.seq AND cve_id IN (SELECT value FROM json_each(old.cves));
END;

CREATE TRIGGER item_cves_edited AFTER UPDATE OF cves ON items WHEN new.cves != old.cves BEGIN
  DELETE FROM item_cves WHERE item_seq = old.seq AND cve_id IN (SELECT value FROM json_each(old.cves));
  INSERT INTO item_cves SELECT DISTINCT value, new.seq FROM json_each(new.cves);
END;

-- A source that was removed leaves its items, and may be added again.
CREATE TRIGGER items_follow_new_source AFTER INSERT ON sources BEGIN
  UPDATE items SET category = new.definition ->> 'category'
  WHERE source_id = new.id AND category != new.definition ->> 'category';
END;

CREATE TRIGGER items_follow_changed_source AFTER UPDATE OF definition ON sources
WHEN new.definition ->> 'category' != old.definition ->> 'category' BEGIN
  UPDATE items SET category = new.definition ->> 'category' WHERE source_id = new.id;
END;

-- An article is often older than its CVE's KEV entry or score, so these carry the news back to it.
CREATE TRIGGER items_follow_new_cve AFTER INSERT ON vulnerabilities
WHEN new.severity_rank IS NOT NULL OR new.kev_due IS NOT NULL BEGIN
  UPDATE items SET
    severity_rank = max(severity_rank, coalesce(new.severity_rank, 0)),
    due_date = nullif(max(coalesce(due_date, ''), coalesce(new.kev_due, '')), ''),
    updated_at = new.updated_at
  WHERE seq IN (SELECT item_seq FROM item_cves WHERE cve_id = new.id);
END;

CREATE TRIGGER items_follow_changed_cve AFTER UPDATE OF severity_rank, kev_due ON vulnerabilities
WHEN new.severity_rank IS NOT old.severity_rank OR new.kev_due IS NOT old.kev_due BEGIN
  UPDATE items SET
    (severity_rank, due_date) = (
      SELECT max(items.own_rank, coalesce(max(v.severity_rank), 0)), max(v.kev_due)
      FROM json_each(items.cves) AS mention JOIN vulnerabilities AS v ON v.id = mention.value
    ),
    updated_at = new.updated_at
  WHERE seq IN (SELECT item_seq FROM item_cves WHERE cve_id = new.id);
END;
