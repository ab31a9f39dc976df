-- What the TAXII server serves: our own records as STIX, and objects received from others, unchanged.
CREATE TABLE stix_objects (
  -- TAXII's date_added, in microseconds.
  added INTEGER PRIMARY KEY,
  collection TEXT NOT NULL,
  id TEXT NOT NULL,
  version TEXT NOT NULL,
  type TEXT NOT NULL,
  revoked INTEGER NOT NULL,
  -- The record that the object stands for, such as 'threats:<id>'. Null for one that many records cite.
  record TEXT,
  body TEXT NOT NULL
);
CREATE UNIQUE INDEX stix_objects_versions ON stix_objects (collection, id, version);
CREATE INDEX stix_objects_in_order ON stix_objects (collection, added);
CREATE INDEX stix_objects_by_type ON stix_objects (collection, type, added);
CREATE INDEX stix_objects_by_record ON stix_objects (record) WHERE record IS NOT NULL;

-- Hands out `added` inside the writing transaction. It rises in commit order, so a poller can miss nothing.
CREATE TABLE stix_clock (latest INTEGER NOT NULL);
INSERT INTO stix_clock VALUES (0);

-- What is deleted or made private leaves its collection in the same transaction, not at the next publishing.
CREATE TRIGGER stix_follow_deleted_item AFTER DELETE ON items BEGIN
  DELETE FROM stix_objects WHERE record = 'threats:' || old.id;
END;

CREATE TRIGGER stix_follow_private_item AFTER UPDATE OF is_private ON items WHEN new.is_private > old.is_private BEGIN
  DELETE FROM stix_objects WHERE record = 'threats:' || old.id;
END;

CREATE TRIGGER stix_follow_deleted_office AFTER DELETE ON offices BEGIN
  DELETE FROM stix_objects WHERE record = 'entities:' || old.id;
END;

CREATE TRIGGER stix_follow_deleted_indicator AFTER DELETE ON indicators BEGIN
  DELETE FROM stix_objects WHERE record = 'indicators:' || iif(old.is_private, 'restricted|', 'public|') || old.value
    AND NOT EXISTS (SELECT 1 FROM indicators WHERE value = old.value AND is_private = old.is_private);
END;

CREATE TRIGGER stix_follow_private_indicator AFTER UPDATE OF is_private ON indicators
WHEN new.is_private != old.is_private BEGIN
  DELETE FROM stix_objects WHERE record = 'indicators:' || iif(old.is_private, 'restricted|', 'public|') || old.value;
END;

CREATE TRIGGER stix_follow_deleted_alert AFTER DELETE ON alerts BEGIN
  DELETE FROM stix_objects WHERE record = 'alerts:' || old.id;
END;

CREATE TRIGGER stix_follow_deleted_vulnerability AFTER DELETE ON vulnerabilities BEGIN
  DELETE FROM stix_objects WHERE record = 'vulnerabilities:' || old.id;
END;

CREATE TRIGGER stix_follow_deleted_actor AFTER DELETE ON actors BEGIN
  DELETE FROM stix_objects WHERE record = 'actors:' || old.key;
END;

-- The publishing job asks each minute which actors changed.
CREATE INDEX actors_updated ON actors (updated_at, key);
