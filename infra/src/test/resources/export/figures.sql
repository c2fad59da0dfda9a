-- Every figure from $1 until $2, with days and hours in the zone $3. A row is a name and a number.
-- A name is the grouping, the group's key, and the path of the number in the API's answer.
WITH chosen AS (
  SELECT *, timezone($3::TEXT, time) AS local_time FROM item
  WHERE time >= $1::TIMESTAMPTZ AND time < $2::TIMESTAMPTZ),
grouped AS MATERIALIZED (
  SELECT *, grouped_by || ' ' || coalesce(key, 'null') AS grp
  FROM chosen JOIN (
    FROM member
    UNION ALL
    SELECT conversation_id, item, 'day', strftime(local_time, '%Y-%m-%d') FROM chosen
    UNION ALL
    SELECT conversation_id, item, 'hour',
      ((epoch_us(time) - epoch_us(local_time) + epoch_us(date_trunc('hour', local_time))) // 1000000)::TEXT
    FROM chosen) USING (conversation_id, item)),
grouped_step AS MATERIALIZED (
  SELECT grp, kind, error, s.millis, coalesce(
    (grouped_by = 'tool' AND kind = 'tool' AND name = key)
      OR (grouped_by = 'model' AND kind = 'llm' AND model IS NOT DISTINCT FROM key), false) AS own
  FROM grouped JOIN step s USING (conversation_id, item)),
grouped_score AS (FROM grouped JOIN score USING (conversation_id, item)),
chosen_failure AS (FROM failure SEMI JOIN chosen USING (conversation_id, item)),
duration AS (
  SELECT grp, 'latencyMs' AS path, millis FROM grouped WHERE millis IS NOT NULL
  UNION ALL
  SELECT grp, 'calls.latencyMs', millis FROM grouped_step WHERE own AND millis IS NOT NULL),
figure AS (
  SELECT grp, unnest(MAP_ENTRIES(MAP {
    'conversations': count(DISTINCT conversation_id) FILTER (item <> 'whole'),
    'turns': count(*) FILTER (is_turn),
    'failedTurns': count(*) FILTER (failed),
    'expiredTurns': count(*) FILTER (expired),
    'unreadTurns': count(*) FILTER (unread),
    'unreadRate': count(*) FILTER (unread) / nullif(count(*) FILTER (is_turn AND expired IS NOT true), 0),
    'failureRate': count(*) FILTER (failed) / nullif(count(*) FILTER (is_turn), 0)}), recursive := true)
  FROM grouped GROUP BY grp
  UNION ALL
  SELECT grp, unnest(MAP_ENTRIES(MAP {
    'toolCalls': count(*) FILTER (kind = 'tool'),
    'failedToolCalls': count(error) FILTER (kind = 'tool'),
    'toolFailureRate': count(error) FILTER (kind = 'tool') / nullif(count(*) FILTER (kind = 'tool'), 0),
    'calls.count': count(*) FILTER (own),
    'calls.failed': count(error) FILTER (own),
    'calls.failureRate': count(error) FILTER (own) / nullif(count(*) FILTER (own), 0)}), recursive := true)
  FROM grouped_step GROUP BY grp
  UNION ALL
  SELECT grp, unnest(MAP_ENTRIES(MAP {
    'usage.inputTokens': sum(input_tokens),
    'usage.outputTokens': sum(output_tokens),
    'usage.cachedTokens': sum(cached_tokens),
    'usage.cacheWriteTokens': sum(cache_write_tokens),
    'usage.reasoningTokens': sum(reasoning_tokens),
    'usage.cost': sum(cost),
    'usage.unpricedCalls': sum(unpriced_calls)}), recursive := true)
  FROM grouped JOIN spend USING (conversation_id, item)
  WHERE grouped_by <> 'model' OR model IS NOT DISTINCT FROM key GROUP BY grp
  UNION ALL
  SELECT grp, unnest(MAP_ENTRIES(MAP {
    path || '.p50': quantile_disc(millis, 0.50),
    path || '.p90': quantile_disc(millis, 0.90),
    path || '.p95': quantile_disc(millis, 0.95),
    path || '.p99': quantile_disc(millis, 0.99)}), recursive := true)
  FROM duration GROUP BY grp, path
  UNION ALL
  SELECT grp, unnest(MAP_ENTRIES(MAP {
    'scores.' || name || '.count': count(*),
    'scores.' || name || '.mean': avg(value)}), recursive := true)
  FROM grouped_score GROUP BY grp, name
  UNION ALL
  SELECT grp, 'scores.' || name || '.labels.' || label, count(*)
  FROM grouped_score WHERE label IS NOT NULL GROUP BY ALL
  UNION ALL
  -- Numbers are the only part that varies in this traffic's errors.
  SELECT concat_ws(' ', 'failure', kind, name, pattern), unnest(MAP_ENTRIES(MAP {
    'count': count(*),
    'conversations': count(DISTINCT conversation_id)}), recursive := true)
  FROM (SELECT *, regexp_replace(error, '\d+', '<*>', 'g') AS pattern FROM chosen_failure)
  GROUP BY GROUPING SETS ((kind, name), (kind, name, pattern)))
SELECT grp || ' ' || key, value::DOUBLE FROM figure WHERE value <> 0
