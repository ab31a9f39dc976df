-- What each catalogue says, kept so that one can change without the others being fetched again.
CREATE TABLE actor_profiles (
  source_id TEXT NOT NULL,
  id TEXT NOT NULL,
  profile TEXT NOT NULL,
  PRIMARY KEY (source_id, id)
);

CREATE TABLE actors (
  key TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  updated_at INTEGER NOT NULL,
  summary TEXT NOT NULL,
  detail TEXT NOT NULL
);

CREATE TABLE item_actors (
  item_seq INTEGER NOT NULL REFERENCES items (seq) ON DELETE CASCADE,
  actor_key TEXT NOT NULL,
  sort_at INTEGER NOT NULL,
  PRIMARY KEY (item_seq, actor_key)
) WITHOUT ROWID;
CREATE INDEX item_actors_by_actor ON item_actors (actor_key, sort_at);
CREATE INDEX item_actors_newest ON item_actors (sort_at);
