-- The engine fills in the placeholders: `serial` is a primary key whose values are never used
-- twice, `bytes` a binary type, and `clustered` stores a table in the order of its key.
-- Times are milliseconds since 1970. `data` columns are packed with zstd.

CREATE TABLE setting (
  name  TEXT PRIMARY KEY,
  value ${bytes} NOT NULL
);

-- A `folded_name` is the same for names that differ only in letter case.
CREATE TABLE workspace (
  id          TEXT PRIMARY KEY,
  name        TEXT NOT NULL,
  folded_name TEXT NOT NULL UNIQUE,
  created_at  BIGINT NOT NULL
);

CREATE TABLE api_key (
  id          TEXT PRIMARY KEY,
  workspace   TEXT NOT NULL,
  name        TEXT NOT NULL,
  folded_name TEXT NOT NULL,
  scopes      TEXT NOT NULL,
  hash        TEXT NOT NULL UNIQUE,
  created_at  BIGINT NOT NULL,
  revoked_at  BIGINT
);
CREATE UNIQUE INDEX api_key_live_names ON api_key (workspace, folded_name) WHERE revoked_at IS NULL;

-- Browser sessions and one-time links. `proof` ties the token to the key as it was then.
CREATE TABLE session (
  hash       TEXT PRIMARY KEY,
  kind       TEXT NOT NULL,
  key_id     TEXT NOT NULL,
  proof      TEXT NOT NULL,
  expires_at BIGINT NOT NULL
);

-- A workspace that masks nothing has no row.
CREATE TABLE masking (
  workspace TEXT PRIMARY KEY,
  rules     TEXT NOT NULL -- JSON
);

-- `subjects` is JSON: ids of conversations and traces, and keyed hashes of what the caller typed.
CREATE TABLE access_entry (
  id        ${serial},
  workspace TEXT NOT NULL,
  read_at   BIGINT NOT NULL,
  actor     TEXT NOT NULL,
  key_id    TEXT NOT NULL,
  action    TEXT NOT NULL,
  route     TEXT NOT NULL,
  status    INTEGER NOT NULL,
  subjects  TEXT NOT NULL
);
CREATE INDEX access_entry_by_time ON access_entry (workspace, read_at, id);

-- Axon's event log. Rows are only ever added.
CREATE TABLE event (
  position        ${serial},
  conversation_id TEXT NOT NULL,
  sequence        BIGINT NOT NULL,
  aggregate_type  TEXT NOT NULL,
  event_id        TEXT NOT NULL,
  stored_at       TEXT NOT NULL,
  type            TEXT NOT NULL,
  revision        TEXT NOT NULL,
  json            ${bytes} NOT NULL,
  metadata        ${bytes} NOT NULL,
  UNIQUE (conversation_id, sequence)
);

-- Signed checkpoints of the log, by how many events each covers. Only one can extend another.
CREATE TABLE checkpoint (
  events         BIGINT PRIMARY KEY,
  extends_events BIGINT NOT NULL UNIQUE,
  json           ${bytes} NOT NULL
);

-- credentials is JSON encrypted with a key derived from the secret key.
CREATE TABLE integration (
  id              TEXT PRIMARY KEY,
  workspace       TEXT NOT NULL,
  type            TEXT NOT NULL,
  name            TEXT NOT NULL,
  base_url        TEXT,
  credentials     TEXT NOT NULL,
  created_at      BIGINT NOT NULL,
  last_success_at BIGINT,
  last_error_at   BIGINT,
  last_error      TEXT
);
CREATE INDEX integration_by_workspace ON integration (workspace);

-- Receivers of webhooks. The `message_` columns hold the one that is not yet taken.
CREATE TABLE subscription (
  id            TEXT PRIMARY KEY,
  workspace     TEXT NOT NULL,
  url           TEXT NOT NULL,
  created_at    BIGINT NOT NULL,
  log_position  BIGINT NOT NULL,
  message_id    TEXT,
  message_body  TEXT,
  message_since BIGINT,
  delivered_at  BIGINT,
  failures      INTEGER NOT NULL DEFAULT 0,
  last_error    TEXT,
  retry_at      BIGINT NOT NULL DEFAULT 0,
  leased_by     TEXT,
  leased_until  BIGINT NOT NULL DEFAULT 0
);

-- The reads of chats that are owed to Langfuse and LangSmith connections.
CREATE TABLE pull (
  integration_id  TEXT NOT NULL,
  conversation_id TEXT NOT NULL,
  planned_at      BIGINT NOT NULL, -- the latest import or lookup
  due_at          BIGINT NOT NULL,
  began_at        BIGINT, -- set while a read is part done
  fetched         TEXT NOT NULL DEFAULT '', -- hashes of the trace ids that it has so far
  failures        INTEGER NOT NULL DEFAULT 0,
  lease           TEXT,
  leased_until    BIGINT NOT NULL DEFAULT 0,
  PRIMARY KEY (integration_id, conversation_id)
) ${clustered};
CREATE INDEX pull_by_due_time ON pull (integration_id, due_at);

-- Commands on their way to Axon Server. The id is the command's number.
CREATE TABLE pending_command (
  id              ${serial},
  conversation_id TEXT NOT NULL,
  type            TEXT NOT NULL,
  json            ${bytes} NOT NULL,
  failure         TEXT, -- why the command is set aside
  failed_at       BIGINT
);
CREATE INDEX pending_command_by_conversation ON pending_command (conversation_id);
CREATE INDEX pending_command_set_aside ON pending_command (conversation_id) WHERE failure IS NOT NULL;

-- The generations of the read model: the live one, and at most one other.
CREATE TABLE generation (
  id               TEXT PRIMARY KEY,
  state            TEXT NOT NULL,
  started_at       BIGINT NOT NULL,
  target           BIGINT NOT NULL,
  compared_through TEXT NOT NULL,
  held_through     BIGINT NOT NULL, -- the last held spans that were read again since a switch
  failure          TEXT,
  switched_at      BIGINT
);
INSERT INTO generation VALUES ('first', 'LIVE', 0, 0, '', 9223372036854775807, NULL, NULL);

-- The chats that the two generations show differently.
CREATE TABLE generation_change (
  conversation_id TEXT PRIMARY KEY,
  workspace       TEXT NOT NULL,
  differences     TEXT NOT NULL,
  announced       BOOLEAN NOT NULL
) ${clustered};
CREATE INDEX generation_change_unannounced ON generation_change (conversation_id) WHERE NOT announced;

-- The nodes on a PostgreSQL database, and their last heartbeats.
CREATE TABLE node (
  id         TEXT PRIMARY KEY,
  read_model TEXT NOT NULL,
  seen_at    BIGINT NOT NULL
);

-- The aggregates that exist.
CREATE TABLE chat (
  id        TEXT PRIMARY KEY,
  workspace TEXT NOT NULL,
  state     TEXT NOT NULL
) ${clustered};

CREATE TABLE payload (
  id              ${serial},
  conversation_id TEXT NOT NULL,
  kind            TEXT NOT NULL,
  trace_id        TEXT,
  salt            ${bytes} NOT NULL,
  data            ${bytes} NOT NULL
);
CREATE INDEX payload_by_conversation ON payload (conversation_id, kind);

-- When an import last had each payload of messages or metadata in force, or a score was posted.
CREATE TABLE imported_payload (
  payload_id  BIGINT PRIMARY KEY,
  workspace   TEXT NOT NULL,
  imported_at BIGINT NOT NULL
) ${clustered};
CREATE INDEX imported_payload_by_age ON imported_payload (workspace, imported_at);

CREATE TABLE inbox (
  id          ${serial},
  workspace   TEXT NOT NULL,
  key_id      TEXT NOT NULL,
  actor       TEXT NOT NULL,
  received_at BIGINT NOT NULL,
  size        BIGINT NOT NULL, -- uncompressed bytes
  failure     TEXT,            -- why the item is set aside
  failed_at   BIGINT,
  data        ${bytes} NOT NULL
);
CREATE INDEX inbox_waiting ON inbox (id, size) WHERE failure IS NULL;

-- The trace index: the payloads that hold each trace, or held it.
CREATE TABLE trace_part (
  workspace   TEXT NOT NULL,
  trace_id    TEXT NOT NULL,
  payload_id  BIGINT NOT NULL,
  has_words   BOOLEAN NOT NULL,
  superseded  BOOLEAN NOT NULL,
  stage       INTEGER NOT NULL, -- how far retention has dealt with it
  received_at BIGINT NOT NULL,
  PRIMARY KEY (workspace, trace_id, payload_id)
) ${clustered};
CREATE INDEX trace_part_by_age ON trace_part (workspace, stage, received_at);

CREATE TABLE retention (
  workspace TEXT PRIMARY KEY,
  json      ${bytes} NOT NULL
);

-- Keyed hashes of the user ids and metadata values that each chat has had.
CREATE TABLE subject (
  conversation_id TEXT NOT NULL,
  source          TEXT NOT NULL, -- a trace id, or empty for an import
  hash            ${bytes} NOT NULL,
  PRIMARY KEY (conversation_id, source, hash)
) ${clustered};
CREATE INDEX subject_by_hash ON subject (hash);

-- Each conversation's latest erasure.
CREATE TABLE erasure (
  conversation_id TEXT PRIMARY KEY,
  workspace       TEXT NOT NULL,
  version         BIGINT NOT NULL,
  erased_at       BIGINT NOT NULL,
  actor           TEXT NOT NULL,
  key_id          TEXT NOT NULL,
  lifted_at       BIGINT
) ${clustered};

CREATE TABLE erased_trace (
  workspace       TEXT NOT NULL,
  trace_id        TEXT NOT NULL,
  conversation_id TEXT NOT NULL, -- empty for a trace that named no chat
  span_ids        TEXT NOT NULL, -- with spaces between, for a restore of an earlier backup
  PRIMARY KEY (workspace, trace_id, conversation_id)
) ${clustered};
CREATE INDEX erased_trace_by_conversation ON erased_trace (conversation_id);

CREATE TABLE full_trace (
  workspace TEXT NOT NULL,
  trace_id  TEXT NOT NULL,
  PRIMARY KEY (workspace, trace_id)
) ${clustered};

CREATE TABLE held_spans (
  id        ${serial},
  workspace TEXT NOT NULL,
  trace_id  TEXT NOT NULL,
  held_at   BIGINT NOT NULL,
  new_spans INTEGER NOT NULL,
  data      ${bytes} NOT NULL
);
CREATE INDEX held_spans_by_trace ON held_spans (workspace, trace_id, id, new_spans);
CREATE INDEX held_spans_by_age ON held_spans (held_at);

-- `test_key` is a keyed hash of workspace and test id; the id itself is a payload.
CREATE TABLE test_mark (
  test_key        TEXT NOT NULL,
  conversation_id TEXT NOT NULL,
  source          TEXT NOT NULL, -- a trace id, or empty for a registration
  workspace       TEXT NOT NULL,
  payload_id      BIGINT NOT NULL,
  payload_hash    TEXT NOT NULL,
  PRIMARY KEY (test_key, conversation_id, source)
) ${clustered};
CREATE INDEX test_mark_by_source ON test_mark (workspace, source);
CREATE INDEX test_mark_by_conversation ON test_mark (conversation_id);

CREATE TABLE lifted_test (
  test_key TEXT PRIMARY KEY
) ${clustered};
