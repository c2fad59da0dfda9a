-- Format 2. No event or payload of format 1 is rewritten: the first byte of a `data` or `json` value tells its format.

-- A payload may be stored as its differences from a base: an earlier payload of its conversation, or
-- a common text, which belongs to no conversation. `chain_cost` is the work of unpacking all its bases.
ALTER TABLE payload ADD COLUMN base_id BIGINT REFERENCES payload (id);
ALTER TABLE payload ADD COLUMN size BIGINT;
ALTER TABLE payload ADD COLUMN chain_cost INTEGER;
CREATE INDEX payload_by_base ON payload (base_id) WHERE base_id IS NOT NULL;

-- TRUE on a score or comment that its author has withdrawn, and NULL on every other payload.
ALTER TABLE payload ADD COLUMN withdrawn BOOLEAN;

-- The latest state of each long conversation. It holds no content, and can be deleted at any time.
CREATE TABLE snapshot (
  conversation_id TEXT PRIMARY KEY,
  format          INTEGER NOT NULL,
  json            ${bytes} NOT NULL
) ${clustered};

CREATE INDEX inbox_set_aside ON inbox (workspace, received_at) WHERE failure IS NOT NULL;
CREATE INDEX held_spans_by_workspace ON held_spans (workspace, id);
CREATE INDEX held_spans_by_workspace_and_age ON held_spans (workspace, held_at);
CREATE INDEX erasure_by_workspace ON erasure (workspace, conversation_id);

-- The payloads whose subjects format 1 got wrong: all metadata, and one for each restated trace.
CREATE TABLE outdated_subject (
  payload_id BIGINT PRIMARY KEY,
  workspace  TEXT NOT NULL
) ${clustered};
INSERT INTO outdated_subject (payload_id, workspace)
SELECT id, workspace FROM imported_payload JOIN payload ON id = payload_id WHERE kind = 'METADATA'
UNION ALL
SELECT MIN(payload_id), workspace FROM trace_part WHERE superseded GROUP BY workspace, trace_id;

-- What became of an integration's webhooks. No success clears `last_error` before `error_kept_until`.
ALTER TABLE integration ADD COLUMN last_accepted_at BIGINT;
ALTER TABLE integration ADD COLUMN refused BIGINT NOT NULL DEFAULT 0;
ALTER TABLE integration ADD COLUMN last_refused_at BIGINT;
ALTER TABLE integration ADD COLUMN last_refusal TEXT;
ALTER TABLE integration ADD COLUMN error_kept_until BIGINT NOT NULL DEFAULT 0;
UPDATE integration SET last_accepted_at = last_success_at WHERE type IN ('vapi', 'retell');

-- Versions of set-aside conversations that the feed has passed over, and owes to its readers.
CREATE TABLE withheld_change (
  conversation_id TEXT NOT NULL,
  version         BIGINT NOT NULL,
  PRIMARY KEY (conversation_id, version)
) ${clustered};

-- `stamp` is that of the generation's rows when they were last seen, and NULL until they are.
-- `reader` is the hash of the code that made all of them, or empty if no single one is known to have.
ALTER TABLE generation ADD COLUMN stamp TEXT;
ALTER TABLE generation ADD COLUMN reader TEXT NOT NULL DEFAULT '';
UPDATE generation SET stamp = 'format 1' WHERE EXISTS (SELECT 1 FROM chat) OR EXISTS (SELECT 1 FROM held_spans);

-- Chats that another reader has projected anew, and that are still to be read again and announced.
CREATE TABLE reprojected_chat (
  conversation_id TEXT PRIMARY KEY,
  workspace       TEXT NOT NULL
) ${clustered};

-- Durable background work. A node may run a job that is due while it holds the job's lease.
CREATE TABLE job (
  kind          TEXT NOT NULL,
  lane          TEXT NOT NULL, -- such as the id of an integration or a subscription
  name          TEXT NOT NULL,
  planned_at    BIGINT NOT NULL,
  due_at        BIGINT NOT NULL,
  replanned_for BIGINT, -- the soonest time that was planned since the last run began
  failures      INTEGER NOT NULL DEFAULT 0,
  state         TEXT NOT NULL,
  lease         TEXT,
  leased_until  BIGINT NOT NULL DEFAULT 0,
  PRIMARY KEY (lane, kind, name)
) ${clustered};
CREATE INDEX job_by_due_time ON job (kind, lane, due_at);

-- Format 1's planned pulls and paused webhooks become jobs.
INSERT INTO job (kind, lane, name, planned_at, due_at, failures, state)
SELECT 'pull', integration_id, conversation_id, planned_at, due_at, failures,
  CASE WHEN began_at IS NULL OR fetched = '' THEN '' ELSE CAST(began_at AS TEXT) || ' ' || fetched END
FROM pull
UNION ALL
SELECT 'webhook', id, '', created_at, retry_at, failures, '' FROM subscription WHERE failures > 0;
DROP TABLE pull;
ALTER TABLE subscription DROP COLUMN retry_at;
ALTER TABLE subscription DROP COLUMN leased_by;
ALTER TABLE subscription DROP COLUMN leased_until;

-- Axon's token store: how far each event processor has read the event log, and which node runs it.
CREATE TABLE processor_token (
  processor  TEXT NOT NULL,
  segment    INTEGER NOT NULL,
  token      ${bytes},
  token_type TEXT,
  claimed_at TEXT NOT NULL, -- an ISO time
  owner      TEXT,
  PRIMARY KEY (processor, segment)
);

-- Alert rules. The columns up to `created_at` are the admin's, and never change; the rest are the jobs'.
CREATE TABLE alert_rule (
  id             TEXT PRIMARY KEY,
  workspace      TEXT NOT NULL,
  name           TEXT NOT NULL,
  metric         TEXT NOT NULL,
  above          BOOLEAN NOT NULL,
  threshold      DOUBLE PRECISION NOT NULL,
  window_minutes INTEGER NOT NULL,
  min_turns      INTEGER NOT NULL,
  filter_json    TEXT NOT NULL,
  format         TEXT NOT NULL,
  receiver       TEXT NOT NULL, -- the URL's scheme and host
  sealed_url     TEXT NOT NULL,
  created_at     BIGINT NOT NULL,
  state          TEXT NOT NULL,
  since          BIGINT NOT NULL,
  checked_at     BIGINT,
  checked_value  DOUBLE PRECISION,
  checked_turns  BIGINT,
  check_error    TEXT,
  delivered_at   BIGINT,
  failures       INTEGER NOT NULL DEFAULT 0,
  last_error     TEXT,
  dropped        BIGINT NOT NULL DEFAULT 0
);

-- The messages that a rule's receiver has not taken yet, in the order of `place`.
CREATE TABLE alert_message (
  rule_id TEXT NOT NULL,
  place   BIGINT NOT NULL,
  id      TEXT NOT NULL,
  body    TEXT NOT NULL,
  PRIMARY KEY (rule_id, place)
) ${clustered};

-- The label sets that a workspace offers its reviewers, as a JSON array.
CREATE TABLE label_sets (
  workspace TEXT PRIMARY KEY,
  sets      TEXT NOT NULL
) ${clustered};

-- A hash of the settings that the event log was last told of. A subject that never had any has no row.
CREATE TABLE recorded_settings (
  workspace TEXT NOT NULL,
  subject   TEXT NOT NULL,
  hash      TEXT NOT NULL,
  PRIMARY KEY (workspace, subject)
) ${clustered};

ALTER TABLE api_key ADD COLUMN expires_at BIGINT;

-- Who may sign in to a workspace. `name` is an address in lower case or a group, as `kind` says.
CREATE TABLE member (
  id         TEXT PRIMARY KEY,
  workspace  TEXT NOT NULL,
  kind       TEXT NOT NULL,
  name       TEXT NOT NULL,
  scopes     TEXT NOT NULL,
  created_at BIGINT NOT NULL,
  UNIQUE (kind, name, workspace)
);

-- People's browser sessions. `member_ids` are the members that let a session into its workspace.
CREATE TABLE person_session (
  hash       TEXT PRIMARY KEY,
  person     TEXT NOT NULL, -- JSON
  workspace  TEXT NOT NULL,
  member_ids TEXT NOT NULL,
  expires_at BIGINT NOT NULL
);

-- What people decided about the causes of issues. A cause that is simply open has no row.
CREATE TABLE issue_decision (
  workspace   TEXT NOT NULL,
  cause       TEXT NOT NULL,
  state       TEXT NOT NULL,
  resolved_at BIGINT,
  merged_into TEXT, -- the first cause of its issue, which has the state and the title
  title       TEXT,
  renamed_at  BIGINT,
  PRIMARY KEY (workspace, cause)
);

-- What a model wrote about an issue, as JSON. It is null while the call is under way.
CREATE TABLE issue_analysis (
  id        TEXT PRIMARY KEY,
  workspace TEXT NOT NULL,
  issue     TEXT NOT NULL,
  opened_at BIGINT NOT NULL,
  analysis  TEXT
);
CREATE INDEX issue_analysis_by_issue ON issue_analysis (workspace, issue);

-- The conversations that it read. It is deleted with any content of any of them.
CREATE TABLE issue_analysis_source (
  analysis_id     TEXT NOT NULL,
  conversation_id TEXT NOT NULL,
  PRIMARY KEY (analysis_id, conversation_id)
) ${clustered};
CREATE INDEX issue_analysis_source_by_conversation ON issue_analysis_source (conversation_id);

-- Each workspace's latest run for topics, and the id of the last conversation that it came to.
CREATE TABLE topic_run (
  workspace TEXT PRIMARY KEY,
  running   INTEGER NOT NULL,
  last_chat TEXT NOT NULL,
  run       TEXT NOT NULL
);

CREATE TABLE judge (
  id           TEXT PRIMARY KEY,
  workspace    TEXT NOT NULL,
  name         TEXT NOT NULL,
  schedule     TEXT NOT NULL, -- JSON
  live_version INTEGER NOT NULL, -- 0 for a draft
  created_at   BIGINT NOT NULL,
  live_since   BIGINT,
  log_position BIGINT, -- how far it has followed the change feed; NULL for a draft
  failures     INTEGER NOT NULL DEFAULT 0, -- calls in a row
  failed_chats INTEGER NOT NULL DEFAULT 0, -- in a row
  last_failure TEXT,
  failed_at    BIGINT,
  resumes_at   BIGINT NOT NULL DEFAULT 0
);

CREATE TABLE judge_version (
  judge_id   TEXT NOT NULL,
  number     INTEGER NOT NULL,
  definition TEXT NOT NULL, -- JSON
  created_at BIGINT NOT NULL,
  PRIMARY KEY (judge_id, number)
);

-- Where each conversation stands with each judge.
CREATE TABLE judgement (
  judge_id         TEXT NOT NULL,
  conversation_id  TEXT NOT NULL,
  state            TEXT NOT NULL,
  activity_version BIGINT NOT NULL,
  active_at        BIGINT NOT NULL,
  judged_version   BIGINT NOT NULL DEFAULT 0, -- the conversation's, at its latest verdict
  needed_tokens    BIGINT NOT NULL DEFAULT 0, -- at least, while it is over budget
  passing_failures INTEGER NOT NULL DEFAULT 0,
  bad_answers      INTEGER NOT NULL DEFAULT 0,
  cause            TEXT,
  PRIMARY KEY (judge_id, conversation_id)
) ${clustered};
CREATE INDEX judgement_by_state ON judgement (judge_id, state, active_at, conversation_id);
CREATE INDEX judgement_by_need ON judgement (judge_id, needed_tokens) WHERE state = 'OVER_BUDGET';

CREATE TABLE trial (
  id            TEXT PRIMARY KEY,
  judge_id      TEXT NOT NULL,
  version       INTEGER NOT NULL,
  compare_with  TEXT,
  state         TEXT NOT NULL,
  problem       TEXT,
  created_at    BIGINT NOT NULL,
  chats         INTEGER NOT NULL,
  calls         INTEGER NOT NULL DEFAULT 0,
  input_tokens  BIGINT NOT NULL DEFAULT 0,
  output_tokens BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX trial_by_judge ON trial (judge_id);

-- A verdict quotes its conversation, so erasure and expiry delete the row.
CREATE TABLE trial_chat (
  trial_id        TEXT NOT NULL,
  conversation_id TEXT NOT NULL,
  place           INTEGER NOT NULL,
  calls           INTEGER NOT NULL DEFAULT 0,
  verdict         TEXT, -- JSON
  cause           TEXT,
  PRIMARY KEY (trial_id, conversation_id)
);
CREATE INDEX trial_chat_by_conversation ON trial_chat (conversation_id);

-- The tokens that were spent or reserved on a day, which is counted from 1970 in UTC.
CREATE TABLE token_budget (
  owner  TEXT NOT NULL,
  day    BIGINT NOT NULL,
  tokens BIGINT NOT NULL,
  PRIMARY KEY (owner, day)
) ${clustered};

-- Forms that were sent in the last minutes, so that a double click acts once.
CREATE TABLE form_submission (
  hash       TEXT PRIMARY KEY,
  answer     TEXT NOT NULL, -- encrypted; empty while the form is under way
  expires_at BIGINT NOT NULL
);
CREATE INDEX form_submission_by_expiry ON form_submission (expires_at);

-- Each workspace's latest verification in the background. busy_until is 0 once it has ended.
CREATE TABLE verification_run (
  workspace  TEXT PRIMARY KEY,
  id         TEXT NOT NULL,
  busy_until BIGINT NOT NULL,
  json       TEXT NOT NULL,
  signature  TEXT NOT NULL
);

-- Requests for erasure, also those that found nothing. With its answers, each makes a receipt.
ALTER TABLE erasure ADD COLUMN reference TEXT;
CREATE TABLE erasure_request (
  workspace     TEXT NOT NULL,
  id            TEXT NOT NULL,
  requested_at  BIGINT NOT NULL,
  actor         TEXT NOT NULL,
  key_id        TEXT NOT NULL,
  found_by      TEXT,
  reference     TEXT,
  held_traces   INTEGER NOT NULL,
  conversations INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (workspace, id)
) ${clustered};
CREATE INDEX erasure_request_by_time ON erasure_request (workspace, requested_at, id);
CREATE INDEX erasure_request_by_reference ON erasure_request (workspace, reference, requested_at, id);
CREATE INDEX erasure_request_by_actor ON erasure_request (workspace, actor, requested_at, id);

-- A copy of each row of `erasure` that a request was answered with.
CREATE TABLE erasure_answer (
  workspace       TEXT NOT NULL,
  request_id      TEXT NOT NULL,
  conversation_id TEXT NOT NULL,
  version         BIGINT NOT NULL,
  erased_at       BIGINT NOT NULL,
  actor           TEXT NOT NULL,
  key_id          TEXT NOT NULL,
  lifted_at       BIGINT,
  reference       TEXT,
  PRIMARY KEY (workspace, request_id, conversation_id)
) ${clustered};
CREATE INDEX erasure_answer_by_conversation ON erasure_answer (conversation_id);

-- Format 1 kept no requests, so each of its erasures stands for one.
INSERT INTO erasure_request (workspace, id, requested_at, actor, key_id, held_traces, conversations)
SELECT workspace, conversation_id || '-' || CAST(erased_at AS TEXT), erased_at, actor, key_id, 0, 1 FROM erasure;
INSERT INTO erasure_answer (workspace, request_id, conversation_id, version, erased_at, actor, key_id, lifted_at)
SELECT workspace, conversation_id || '-' || CAST(erased_at AS TEXT), conversation_id, version, erased_at, actor, key_id, lifted_at FROM erasure;

CREATE TABLE suite (
  id         TEXT PRIMARY KEY,
  workspace  TEXT NOT NULL,
  name       TEXT NOT NULL,
  created_at BIGINT NOT NULL,
  last_run   INTEGER NOT NULL DEFAULT 0, -- the number of its latest run, even if that was deleted
  last_added INTEGER NOT NULL DEFAULT 0, -- highest in the workspace's suite that was last given a case
  UNIQUE (workspace, name)
);

CREATE TABLE suite_case (
  id              TEXT PRIMARY KEY,
  suite_id        TEXT NOT NULL,
  place           INTEGER NOT NULL,
  name            TEXT NOT NULL,
  conversation_id TEXT NOT NULL, -- the conversation that it replays, or empty
  definition      TEXT NOT NULL -- JSON
);
CREATE INDEX suite_case_by_suite ON suite_case (suite_id, place);
CREATE INDEX suite_case_by_conversation ON suite_case (conversation_id);

CREATE TABLE suite_run (
  id         TEXT PRIMARY KEY,
  suite_id   TEXT NOT NULL,
  number     INTEGER NOT NULL,
  label      TEXT NOT NULL,
  actor      TEXT NOT NULL,
  trials     INTEGER NOT NULL,
  started_at BIGINT NOT NULL,
  heard_at   BIGINT NOT NULL, -- when its runner last called
  stopped    INTEGER NOT NULL DEFAULT 0,
  UNIQUE (suite_id, number)
);

-- A case as it was when a run began.
CREATE TABLE run_case (
  run_id          TEXT NOT NULL,
  case_id         TEXT NOT NULL,
  place           INTEGER NOT NULL,
  name            TEXT NOT NULL,
  conversation_id TEXT NOT NULL,
  definition      TEXT NOT NULL,
  PRIMARY KEY (run_id, case_id)
);
CREATE INDEX run_case_by_conversation ON run_case (conversation_id);

-- One trial of one case. Its id is also the id of its test.
CREATE TABLE test_result (
  id               TEXT PRIMARY KEY,
  run_id           TEXT NOT NULL,
  case_id          TEXT NOT NULL,
  trial            INTEGER NOT NULL,
  state            TEXT NOT NULL,
  test_key         TEXT NOT NULL DEFAULT '', -- as in test_mark, once the test has begun
  first_wrong_turn INTEGER NOT NULL DEFAULT 0,
  latencies        TEXT NOT NULL DEFAULT '[]', -- JSON: the milliseconds of each reply
  words_deleted    INTEGER NOT NULL DEFAULT 0,
  words            TEXT -- JSON: what was said, and what each assertion found
);
CREATE INDEX test_result_by_run ON test_result (run_id, case_id, state);
CREATE INDEX test_result_by_test ON test_result (test_key);

-- The tests that were sent a conversation's words. A row outlives its run, as the test's traces do.
CREATE TABLE test_replay (
  conversation_id TEXT NOT NULL,
  test_id         TEXT NOT NULL,
  PRIMARY KEY (conversation_id, test_id)
) ${clustered};

-- The chats that were in a test when it was lifted, which the erasure of what it replayed takes too.
CREATE TABLE lifted_test_chat (
  test_key        TEXT NOT NULL,
  conversation_id TEXT NOT NULL,
  PRIMARY KEY (test_key, conversation_id)
) ${clustered};
CREATE INDEX lifted_test_chat_by_conversation ON lifted_test_chat (conversation_id);

-- The model that plays a workspace's personas.
CREATE TABLE persona_model (
  workspace    TEXT PRIMARY KEY,
  integration  TEXT NOT NULL,
  model        TEXT NOT NULL,
  daily_tokens INTEGER NOT NULL
);
