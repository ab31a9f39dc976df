-- db/search/text-index.ts reads these. Each index has a list of its words, and of how many rows hold each word.

-- The tokenizer would cut C++ and C# down to C. Queries are spelled the same way, in core/search/query.ts.
CREATE VIEW items_text AS SELECT seq, is_private,
  replace(replace(replace(title, 'C++', 'Cplusplus'), 'c++', 'cplusplus'), 'C#', 'Csharp') AS title,
  replace(replace(replace(body, 'C++', 'Cplusplus'), 'c++', 'cplusplus'), 'C#', 'Csharp') AS body
FROM items;

CREATE VIRTUAL TABLE items_fts USING fts5 (title, body, content = 'items_text', content_rowid = 'seq');
CREATE VIRTUAL TABLE items_fts_words USING fts5vocab (items_fts, instance);
CREATE VIRTUAL TABLE items_fts_counts USING fts5vocab (items_fts, row);

-- The private items again. A visitor's total is the difference between the two indexes, which needs no item read.
CREATE VIRTUAL TABLE private_items_fts USING fts5 (title, body, content = '');
CREATE VIRTUAL TABLE private_items_fts_words USING fts5vocab (private_items_fts, instance);
CREATE VIRTUAL TABLE private_items_fts_counts USING fts5vocab (private_items_fts, row);

-- SQLite has no procedures, so inserting into a view stands in for a call. The command is 'delete', or NULL to add.
CREATE VIEW index_item (command, seq) AS SELECT NULL, NULL WHERE 0;
CREATE TRIGGER index_item_called INSTEAD OF INSERT ON index_item BEGIN
  INSERT INTO items_fts (items_fts, rowid, title, body)
    SELECT new.command, seq, title, body FROM items_text WHERE seq = new.seq;
  INSERT INTO private_items_fts (private_items_fts, rowid, title, body)
    SELECT new.command, seq, title, body FROM items_text WHERE seq = new.seq AND is_private;
END;

CREATE TRIGGER items_fts_inserted AFTER INSERT ON items BEGIN
  INSERT INTO index_item VALUES (NULL, new.seq);
END;

CREATE TRIGGER items_fts_deleted BEFORE DELETE ON items BEGIN
  INSERT INTO index_item VALUES ('delete', old.seq);
END;

CREATE TRIGGER items_fts_editing BEFORE UPDATE OF title, body, is_private ON items BEGIN
  INSERT INTO index_item VALUES ('delete', old.seq);
END;

CREATE TRIGGER items_fts_edited AFTER UPDATE OF title, body, is_private ON items BEGIN
  INSERT INTO index_item VALUES (NULL, new.seq);
END;

-- The index is in the order of arrival. This tells a search by date how much of its older part to skip.
CREATE TABLE item_days (
  -- Days since 1970, by sort_at.
  day INTEGER PRIMARY KEY,
  -- No item of this day has a lower seq.
  first_seq INTEGER NOT NULL
);

CREATE TRIGGER item_days_inserted AFTER INSERT ON items BEGIN
  INSERT INTO item_days VALUES (new.sort_at / 86400000, new.seq)
    ON CONFLICT DO UPDATE SET first_seq = new.seq WHERE new.seq < first_seq;
END;

CREATE TRIGGER item_days_edited AFTER UPDATE OF sort_at ON items BEGIN
  INSERT INTO item_days VALUES (new.sort_at / 86400000, new.seq)
    ON CONFLICT DO UPDATE SET first_seq = new.seq WHERE new.seq < first_seq;
END;

CREATE VIRTUAL TABLE vulnerabilities_fts USING fts5 (search_text, content = 'vulnerabilities', content_rowid = 'seq');
CREATE VIRTUAL TABLE vulnerabilities_fts_words USING fts5vocab (vulnerabilities_fts, instance);
CREATE VIRTUAL TABLE vulnerabilities_fts_counts USING fts5vocab (vulnerabilities_fts, row);

-- Ranks the matches of a word without reading their rows, which are large and far apart.
CREATE INDEX vulnerabilities_rank ON vulnerabilities (seq, kev_added, published_sort);

CREATE TRIGGER vulnerabilities_fts_inserted AFTER INSERT ON vulnerabilities BEGIN
  INSERT INTO vulnerabilities_fts (rowid, search_text) VALUES (new.seq, new.search_text);
END;

CREATE TRIGGER vulnerabilities_fts_edited AFTER UPDATE OF kev, profile ON vulnerabilities
WHEN new.search_text != old.search_text BEGIN
  INSERT INTO vulnerabilities_fts (vulnerabilities_fts, rowid, search_text) VALUES ('delete', old.seq, old.search_text);
  INSERT INTO vulnerabilities_fts (rowid, search_text) VALUES (new.seq, new.search_text);
END;

CREATE TRIGGER vulnerabilities_fts_deleted AFTER DELETE ON vulnerabilities BEGIN
  INSERT INTO vulnerabilities_fts (vulnerabilities_fts, rowid, search_text) VALUES ('delete', old.seq, old.search_text);
END;
