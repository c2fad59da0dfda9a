-- What figures count, worked out from the exported tables by the rules of docs/reference/figures.md.

-- An imported exchange begins where the user starts to speak.
CREATE TABLE imported_message AS
SELECT *, count(*) FILTER (message_index = 0 OR (role = 'user' AND role_before <> 'user'))
  OVER (PARTITION BY conversation_id ORDER BY message_index) AS exchange
FROM (
  SELECT *, lag(role) OVER (PARTITION BY conversation_id ORDER BY message_index) AS role_before
  FROM messages SEMI JOIN (FROM conversations WHERE source = 'imported') USING (conversation_id));

CREATE TABLE exchange AS
SELECT conversation_id, 'exchange ' || exchange AS item, coalesce(
  last_value(first_time IGNORE NULLS) OVER (PARTITION BY conversation_id ORDER BY exchange),
  started_at) AS time
FROM (
  SELECT conversation_id, exchange, arg_min(sent_at, message_index) AS first_time
  FROM imported_message GROUP BY ALL)
JOIN conversations USING (conversation_id);

CREATE TABLE imported_call AS
FROM (
  SELECT conversation_id, 'exchange ' || exchange AS item, message_index,
    unnest(from_json(parts, '[{"type": "TEXT", "id": "TEXT", "name": "TEXT"}]'), recursive := true)
  FROM imported_message)
WHERE type = 'tool_call';

-- Ids can repeat, so an error belongs to the latest call before it that has its id.
CREATE TABLE imported_error AS
SELECT e.conversation_id, e.id, c.message_index, error
FROM (
  SELECT conversation_id, message_index,
    unnest(from_json(tool_errors, '[{"id": "TEXT", "error": "TEXT"}]'), recursive := true)
  FROM imported_message) e
ASOF JOIN imported_call c
  ON e.conversation_id = c.conversation_id AND e.id = c.id AND e.message_index > c.message_index;

-- Every step, and the imported calls of tools that no trace of the conversation shows.
CREATE TABLE step AS
SELECT conversation_id, 'turn ' || turn_index AS item, kind, name, model, error,
  if(span_id IS NULL, NULL, duration_ms) AS millis
FROM steps
UNION ALL BY NAME
SELECT conversation_id, item, 'tool' AS kind, name, error
FROM imported_call
ANTI JOIN (FROM steps WHERE kind = 'tool') USING (conversation_id, name)
LEFT JOIN imported_error USING (conversation_id, message_index, id);

-- An item is a turn, or something else that makes a conversation count at a time.
CREATE TABLE item AS
SELECT conversation_id, 'turn ' || turn_index AS item, started_at AS time, true AS is_turn,
  failed, expired, if(ended_at > started_at, duration_ms, NULL) AS millis,
  NOT expired AND (flags <> '[]' OR coalesce(user_text, assistant_text) IS NULL) AS unread,
  user_id, agent_name, agent_version, environment, channel, intent, framework
FROM turns
UNION ALL BY NAME
SELECT conversation_id, 'background ' || trace_id AS item, started_at AS time, false AS is_turn,
  user_id, agent_name, agent_version, environment, channel, intent, framework
FROM background
UNION ALL BY NAME
SELECT conversation_id, item, time, turn_count = 0 AS is_turn,
  user_id, agent_name, agent_version, environment, channel, intent
FROM exchange JOIN conversations USING (conversation_id)
WHERE turn_count = 0 OR (conversation_id, item) IN (SELECT (conversation_id, item) FROM step);

INSERT INTO item BY NAME
SELECT conversation_id, 'nothing left' AS item, started_at AS time, false AS is_turn,
  user_id, agent_name, agent_version, environment, channel, intent
FROM conversations ANTI JOIN item USING (conversation_id);

-- What each model used. To check the server's division, steps count until any have expired.
CREATE TABLE spend AS
SELECT conversation_id, 'turn ' || turn_index AS item, model,
  s.input_tokens, s.output_tokens, s.cached_tokens, s.cache_write_tokens, s.reasoning_tokens, s.cost,
  (s.cost IS NULL AND t.unpriced_calls > 0)::BIGINT AS unpriced_calls
FROM steps s JOIN turns t USING (conversation_id, turn_index)
WHERE NOT expired AND (s.input_tokens + s.output_tokens > 0 OR s.cost IS NOT NULL);

INSERT INTO spend
SELECT conversation_id, item, unnest(from_json(usage_by_model, '[{"model": "TEXT",
  "inputTokens": "BIGINT", "outputTokens": "BIGINT", "cachedTokens": "BIGINT",
  "cacheWriteTokens": "BIGINT", "reasoningTokens": "BIGINT", "cost": "DOUBLE",
  "unpricedCalls": "BIGINT"}]'), recursive := true)
FROM (
  SELECT conversation_id, 'turn ' || turn_index AS item, usage_by_model FROM turns WHERE expired
  UNION ALL
  SELECT conversation_id, 'background ' || trace_id, usage_by_model FROM background);

-- What a turn has beyond that belongs to its model, if it has only one.
INSERT INTO spend
FROM (
  SELECT conversation_id, item, model,
    t.input_tokens - coalesce(s.input_tokens, 0) AS input_tokens,
    t.output_tokens - coalesce(s.output_tokens, 0) AS output_tokens,
    t.cached_tokens - coalesce(s.cached_tokens, 0),
    t.cache_write_tokens - coalesce(s.cache_write_tokens, 0),
    t.reasoning_tokens - coalesce(s.reasoning_tokens, 0),
    coalesce(t.cost, 0) - coalesce(s.cost, 0) AS cost,
    t.unpriced_calls - coalesce(s.unpriced_calls, 0) AS unpriced_calls
  FROM (SELECT *, 'turn ' || turn_index AS item FROM turns) t
  LEFT JOIN (
    SELECT conversation_id, item, sum(COLUMNS('tokens|cost|calls')) FROM spend GROUP BY ALL) s
    USING (conversation_id, item)
  LEFT JOIN (
    SELECT conversation_id, item, min(model) AS model FROM step WHERE kind = 'llm'
    GROUP BY ALL HAVING count(DISTINCT model) = 1) USING (conversation_id, item))
WHERE input_tokens + output_tokens + unpriced_calls > 0 OR abs(cost) > 1e-10;

-- The groups that an item counts in, but for those of time.
CREATE TABLE member AS
SELECT conversation_id, item, grouped_by, key
FROM (
  SELECT conversation_id, item, NULL::TEXT AS total, user_id AS userId, agent_name AS agentName,
    agent_version AS agentVersion, environment, channel, intent, framework
  FROM item)
UNPIVOT INCLUDE NULLS (key FOR grouped_by IN
  (total, userId, agentName, agentVersion, environment, channel, intent, framework))
UNION
SELECT conversation_id, item, 'tool', name
FROM item LEFT JOIN (FROM step WHERE kind = 'tool') USING (conversation_id, item)
UNION
SELECT conversation_id, item, 'model', model
FROM item LEFT JOIN (
  SELECT conversation_id, item, model FROM step WHERE kind = 'llm'
  UNION SELECT conversation_id, item, model FROM spend) USING (conversation_id, item);

-- A conversation's own scores count at its last turn, and once in each of its other groups.
CREATE TABLE score AS
SELECT conversation_id, coalesce('turn ' || turn_index, 'whole') AS item, name, value, label
FROM scores;

INSERT INTO member
SELECT DISTINCT conversation_id, 'whole', grouped_by, key FROM member;

INSERT INTO item BY NAME
SELECT conversation_id, 'whole' AS item, false AS is_turn,
  coalesce(max(time) FILTER (is_turn), max(time)) AS time
FROM item SEMI JOIN (FROM score WHERE item = 'whole') USING (conversation_id)
GROUP BY conversation_id;

-- A turn's own error is a failure unless its last step failed, or a step has that very error.
CREATE TABLE failure AS
SELECT conversation_id, item, kind, name, error FROM step WHERE error IS NOT NULL
UNION ALL
SELECT conversation_id, 'turn ' || turn_index, 'turn', coalesce(agent_name, 'agent'), error
FROM turns t
WHERE failed AND NOT expired AND NOT EXISTS (
  FROM steps s
  WHERE s.conversation_id = t.conversation_id AND s.turn_index = t.turn_index
    AND (s.error = t.error OR (s.error IS NOT NULL AND s.step_index = t.step_count - 1)));
