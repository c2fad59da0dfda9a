-- `json` columns hold a row's record as JSON; `data` columns hold JSON packed with zstd.
-- The tables with a row for each turn keep ids as bytes, which is half their size in hex.

CREATE TABLE head (
  id   TEXT PRIMARY KEY,
  json BLOB NOT NULL
);

-- One row for each term that a conversation can be listed by, in the order of the list.
CREATE TABLE facet (
  term            TEXT NOT NULL,
  started_at      INTEGER NOT NULL, -- microseconds since 1970
  conversation_id TEXT NOT NULL,
  PRIMARY KEY (term, started_at, conversation_id)
) WITHOUT ROWID;

CREATE TABLE trace (
  conversation_id BLOB NOT NULL,
  trace_id        BLOB NOT NULL,
  piece           INTEGER NOT NULL, -- 0 unless it is a call that is still growing
  data            BLOB NOT NULL,
  PRIMARY KEY (conversation_id, trace_id, piece)
);

CREATE TABLE turn (
  conversation_id BLOB NOT NULL,
  started_at      INTEGER NOT NULL, -- nanoseconds since 1970
  trace_id        BLOB NOT NULL,
  position        INTEGER NOT NULL,
  data            BLOB NOT NULL,
  PRIMARY KEY (conversation_id, started_at, trace_id, position)
);

CREATE TABLE document (
  conversation_id TEXT NOT NULL,
  kind            TEXT NOT NULL,
  page            INTEGER NOT NULL,
  data            BLOB NOT NULL,
  PRIMARY KEY (conversation_id, kind, page)
);

-- The hashed words of a turn, or of imported text.
CREATE TABLE passage (
  id              INTEGER PRIMARY KEY,
  conversation_id BLOB NOT NULL,
  name            TEXT NOT NULL,
  terms           BLOB NOT NULL, -- 4 bytes each
  UNIQUE (conversation_id, name)
);

-- Without secure-delete, a deleted passage's terms would stay until their segment is merged.
CREATE VIRTUAL TABLE passage_index USING fts5 (terms, content = '', detail = none, columnsize = 0, tokenize = ascii);
INSERT INTO passage_index (passage_index, rank) VALUES ('secure-delete', 1);

CREATE TABLE test_chat (
  workspace       TEXT NOT NULL,
  test_id         TEXT NOT NULL,
  conversation_id TEXT NOT NULL,
  marked_at       INTEGER NOT NULL, -- milliseconds since 1970
  PRIMARY KEY (workspace, test_id, conversation_id)
) WITHOUT ROWID;
CREATE INDEX test_chat_by_conversation ON test_chat (conversation_id);

-- One row for each run of events, under its last version. It holds no content, and stays after an erasure.
CREATE TABLE history (
  conversation_id TEXT NOT NULL,
  version         INTEGER NOT NULL,
  workspace       TEXT, -- only an import has these three
  actor           TEXT,
  import_order    TEXT,
  data            BLOB NOT NULL,
  UNIQUE (conversation_id, version)
);
CREATE INDEX import_by_time ON history (workspace, import_order) WHERE import_order IS NOT NULL;
CREATE INDEX import_by_actor ON history (workspace, actor, import_order) WHERE import_order IS NOT NULL;

CREATE TABLE totals (
  workspace     TEXT PRIMARY KEY,
  conversations INTEGER NOT NULL,
  turns         INTEGER NOT NULL,
  spans         INTEGER NOT NULL
);

CREATE TABLE set_aside (
  conversation_id TEXT PRIMARY KEY,
  json            BLOB NOT NULL
);

CREATE TABLE progress (
  share    INTEGER PRIMARY KEY,
  position INTEGER NOT NULL,
  event_id TEXT NOT NULL
);
INSERT INTO progress
WITH RECURSIVE shares (share) AS (SELECT 0 UNION ALL SELECT share + 1 FROM shares WHERE share < 15)
SELECT share, 0, '' FROM shares;

-- The write database that this read model was projected from.
CREATE TABLE origin (database_id TEXT NOT NULL);
