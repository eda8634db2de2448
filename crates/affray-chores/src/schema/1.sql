-- Each record is JSON. The columns that queries need are read from it, so they cannot disagree with it.
PRAGMA application_id = 1097229945; -- "Affy"

CREATE TABLE household (key TEXT PRIMARY KEY, data TEXT NOT NULL) STRICT;
CREATE TABLE heroes (id INTEGER PRIMARY KEY AUTOINCREMENT, data TEXT NOT NULL) STRICT;
CREATE TABLE beasts (id INTEGER PRIMARY KEY AUTOINCREMENT, data TEXT NOT NULL) STRICT;
CREATE TABLE quests (id INTEGER PRIMARY KEY AUTOINCREMENT, data TEXT NOT NULL) STRICT;
CREATE TABLE temples (id INTEGER PRIMARY KEY AUTOINCREMENT, data TEXT NOT NULL) STRICT;
CREATE TABLE prizes (id INTEGER PRIMARY KEY AUTOINCREMENT, data TEXT NOT NULL) STRICT;

CREATE TABLE entries (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    data TEXT NOT NULL,
    hero INTEGER AS (data ->> 'hero') STORED REFERENCES heroes ON DELETE CASCADE,
    source TEXT AS (data ->> 'source') STORED,
    day TEXT AS (data ->> 'day') STORED,
    status TEXT AS (data ->> 'status') STORED
) STRICT;
CREATE INDEX entries_by_hero ON entries (hero);
CREATE INDEX entries_by_source ON entries (source, day);
CREATE INDEX entries_pending ON entries (id) WHERE status = 'pending';

CREATE TABLE fights (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    data TEXT NOT NULL,
    hero INTEGER AS (data ->> 'hero') STORED REFERENCES heroes ON DELETE CASCADE,
    source TEXT AS (data ->> '$.plan.source') STORED,
    day TEXT AS (data ->> 'day') STORED,
    is_test INTEGER AS (data ->> '$.plan.is_test') STORED,
    is_open INTEGER AS (data ->> 'ending' IS NULL) STORED
) STRICT;
CREATE INDEX fights_by_source ON fights (hero, source);
CREATE UNIQUE INDEX one_open_fight ON fights (hero, is_test) WHERE is_open;

-- What each recent request came to, so that sending it again does nothing more.
CREATE TABLE requests (id TEXT PRIMARY KEY, day TEXT NOT NULL, data TEXT NOT NULL) STRICT, WITHOUT ROWID;
