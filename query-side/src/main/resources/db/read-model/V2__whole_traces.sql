-- Format 2. The rows of an older file are never converted: it is deleted and projected again.
DROP TABLE head;
CREATE TABLE head (
  id   BLOB PRIMARY KEY,
  data BLOB NOT NULL
);

-- One row for each facet that a conversation can be listed by, in the order of the list.
DROP TABLE facet;
CREATE TABLE facet (
  term            INTEGER NOT NULL, -- a hash of the facet
  started_at      INTEGER NOT NULL, -- microseconds since 1970
  conversation_id BLOB NOT NULL,
  PRIMARY KEY (term, started_at, conversation_id)
) WITHOUT ROWID;

-- The number that stands for a chat in the `chat` column of other tables.
CREATE TABLE chat_number (
  number INTEGER PRIMARY KEY,
  id     BLOB NOT NULL UNIQUE
);

DROP TABLE turn;
CREATE TABLE turn (
  chat       INTEGER NOT NULL,
  started_at INTEGER NOT NULL, -- nanoseconds since 1970
  trace_id   BLOB NOT NULL,
  position   INTEGER NOT NULL,
  data       BLOB NOT NULL,
  PRIMARY KEY (chat, started_at, trace_id, position)
);

-- The hashed words of a turn and its tools, or of imported text.
DROP TABLE passage;
CREATE TABLE passage (
  id    INTEGER PRIMARY KEY,
  chat  INTEGER NOT NULL,
  name  TEXT NOT NULL,
  terms BLOB NOT NULL, -- 3 bytes each
  UNIQUE (chat, name)
);

DROP TABLE document;
CREATE TABLE document (
  chat INTEGER NOT NULL,
  kind TEXT NOT NULL,
  page INTEGER NOT NULL,
  data BLOB NOT NULL,
  PRIMARY KEY (chat, kind, page)
);

DROP TABLE trace;
CREATE TABLE trace (
  chat     INTEGER NOT NULL,
  trace_id BLOB NOT NULL,
  data     BLOB NOT NULL,
  PRIMARY KEY (chat, trace_id)
) WITHOUT ROWID;

-- One row for each run of events, under its last version. It holds no content, and stays after an erasure.
DROP TABLE history;
CREATE TABLE history (
  chat         INTEGER NOT NULL,
  version      INTEGER NOT NULL,
  workspace    TEXT, -- only an import has these four
  import_type  TEXT,
  actor        TEXT,
  import_order TEXT,
  data         BLOB NOT NULL,
  UNIQUE (chat, version)
);
CREATE INDEX import_by_time ON history (workspace, import_type, import_order) WHERE import_order IS NOT NULL;
CREATE INDEX import_by_actor ON history (workspace, actor, import_type, import_order) WHERE import_order IS NOT NULL;

-- The runs of positions in the log in which each workspace has an event.
CREATE TABLE log_block (
  workspace TEXT NOT NULL,
  number    INTEGER NOT NULL,
  PRIMARY KEY (workspace, number)
) WITHOUT ROWID;

-- Tells this file from an earlier one of the same generation.
CREATE TABLE stamp AS SELECT lower(hex(randomblob(12))) AS value;

PRAGMA user_version = 2;

-- What figures count of one chat in one quarter of an hour.
CREATE TABLE fact (
  chat INTEGER NOT NULL,
  slot INTEGER NOT NULL, -- quarters of an hour since 1970
  data BLOB NOT NULL,
  PRIMARY KEY (chat, slot)
);

-- When each chat was in a series of figures.
CREATE TABLE moment (
  term            INTEGER NOT NULL,
  at              INTEGER NOT NULL, -- milliseconds since 1970
  conversation_id BLOB NOT NULL,
  PRIMARY KEY (term, at, conversation_id)
) WITHOUT ROWID;

-- The facts of one series in a quarter of an hour, an hour or a day, added up.
CREATE TABLE sums (
  workspace TEXT NOT NULL,
  shelf     INTEGER NOT NULL,
  slot      INTEGER NOT NULL,
  key_hash  INTEGER NOT NULL,
  json      BLOB NOT NULL,
  PRIMARY KEY (workspace, shelf, slot, key_hash)
);

CREATE TABLE pending_sums (
  id        INTEGER PRIMARY KEY,
  workspace TEXT NOT NULL,
  json      BLOB NOT NULL
);

-- The turns in which each failure group or signal occurred.
CREATE TABLE occurrence (
  workspace       TEXT NOT NULL,
  cause           INTEGER NOT NULL,
  at              INTEGER NOT NULL, -- milliseconds since 1970
  conversation_id BLOB NOT NULL,
  count           INTEGER NOT NULL,
  user            INTEGER NOT NULL, -- a hash of the user's id, or 0
  agent_version   TEXT,
  PRIMARY KEY (workspace, cause, at, conversation_id)
) WITHOUT ROWID;
