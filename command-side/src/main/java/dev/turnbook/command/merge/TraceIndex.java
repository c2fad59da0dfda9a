package dev.turnbook.command.merge;

import static java.util.Objects.requireNonNull;

import dev.turnbook.reader.span.Spans;
import dev.turnbook.shared.payload.Compression;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * For each trace, the payloads that hold or held it, their conversations, and whether it has words.
 */
@Component
public class TraceIndex {
  private static final long HELD = -1;
  private static final long ERASED = -2;
  private static final int ASKED_TOGETHER = 32;
  private static final String KNOWN =
      """
      SELECT column1 FROM (VALUES %s) asked
      WHERE EXISTS (SELECT 1 FROM trace_part WHERE workspace = ? AND trace_id = column1)
         OR EXISTS (SELECT 1 FROM held_spans WHERE workspace = ? AND trace_id = column1)
         OR EXISTS (SELECT 1 FROM erased_trace WHERE workspace = ? AND trace_id = column1)
      """;

  private final JdbcClient sql;
  private final Clock clock;

  /**
   * {@code stage} is a part's, or says that the row is of held spans or marks the trace as erased.
   */
  private record Row(
      @Nullable String conversation, boolean hasWords, long stage, byte @Nullable [] packed) {
    boolean hasSpans() {
      return stage != ERASED && stage != TracePart.Stage.TOTALS.number();
    }

    byte[] request() {
      return Compression.unpack(requireNonNull(packed));
    }
  }

  TraceIndex(JdbcClient sql, Clock clock) {
    this.sql = sql;
    this.clock = clock;
  }

  /** Those of the traces that anything is stored of. Asking for many at once is much cheaper. */
  Set<TraceKey> known(List<TraceKey> traces) {
    Set<TraceKey> known = new HashSet<>();
    traces.stream()
        .collect(
            Collectors.groupingBy(
                TraceKey::workspace, Collectors.mapping(TraceKey::traceId, Collectors.toList())))
        .forEach(
            (workspace, ids) -> {
              for (int from = 0; from < ids.size(); from += ASKED_TOGETHER) {
                List<String> some = ids.subList(from, Math.min(from + ASKED_TOGETHER, ids.size()));
                sql.sql(KNOWN.formatted("(?), ".repeat(some.size() - 1) + "(?)"))
                    .params(some)
                    .params(workspace, workspace, workspace)
                    .query(
                        row -> {
                          known.add(new TraceKey(workspace, row.getString(1)));
                        });
              }
            });
    return known;
  }

  StoredTrace load(TraceKey trace) {
    List<byte[]> held = new ArrayList<>();
    Map<String, List<Row>> byConversation = new TreeMap<>();
    boolean erased = false;
    boolean expired = false;
    for (Row row : rows(trace)) {
      if (!row.hasSpans()) {
        erased |= row.stage == ERASED;
        expired |= row.stage != ERASED;
      } else if (row.stage == HELD) {
        held.add(row.request());
      } else {
        byConversation
            .computeIfAbsent(requireNonNull(row.conversation), key -> new ArrayList<>())
            .add(row);
      }
    }
    Map<String, StoredTrace.Share> shares = new TreeMap<>();
    byConversation.forEach(
        (conversation, parts) ->
            shares.put(
                conversation,
                new StoredTrace.Share(
                    Spans.distinctOfStored(parts.stream().map(Row::request).toList()),
                    parts.get(parts.size() - 1).hasWords)));
    return new StoredTrace(trace, shares, Spans.distinctOfStored(held), erased, expired);
  }

  /** A trace's newest payload, or its newest row of held spans, which has no conversation. */
  record Latest(long id, @Nullable String conversation) {}

  /** Any change to the trace's spans changes this. Empty where some of them were erased. */
  Optional<Latest> latest(TraceKey trace) {
    return sql.sql(
            """
            SELECT payload_id, conversation_id FROM trace_part part JOIN payload ON id = payload_id
            WHERE workspace = ? AND part.trace_id = ? AND NOT superseded
              AND NOT EXISTS (SELECT 1 FROM erased_trace WHERE workspace = ? AND trace_id = ?)
            ORDER BY payload_id DESC LIMIT 1
            """)
        .params(trace.workspace(), trace.traceId(), trace.workspace(), trace.traceId())
        .query((row, n) -> new Latest(row.getLong(1), row.getString(2)))
        .optional();
  }

  List<byte[]> requests(TraceKey trace) {
    return rows(trace).stream().filter(Row::hasSpans).map(Row::request).toList();
  }

  /** Superseded ones too, oldest first. */
  public List<TracePart> parts(TraceKey trace) {
    return sql.sql(
            "SELECT payload_id, conversation_id, has_words, superseded, stage, data FROM trace_part part JOIN payload ON id = payload_id WHERE workspace = ? AND part.trace_id = ? ORDER BY payload_id")
        .params(trace.workspace(), trace.traceId())
        .query(
            (row, n) ->
                new TracePart(
                    row.getLong(1),
                    row.getString(2),
                    row.getBoolean(3),
                    row.getBoolean(4),
                    TracePart.Stage.numbered(row.getInt(5)),
                    Compression.unpack(row.getBytes(6))))
        .list();
  }

  /** Some of the traces that have a part in this stage, received at or before the time. */
  public List<TraceKey> due(
      String workspace, TracePart.Stage stage, Instant receivedBy, int limit) {
    return sql
        .sql(
            "SELECT trace_id FROM trace_part WHERE workspace = ? AND stage = ? AND received_at <= ? ORDER BY received_at LIMIT ?")
        .params(workspace, stage.number(), receivedBy.toEpochMilli(), limit)
        .query((row, n) -> new TraceKey(workspace, row.getString(1)))
        .list()
        .stream()
        .distinct()
        .toList();
  }

  /**
   * {@code hasWords} speaks of the conversation's whole share, this payload included. A late part
   * is as old as its trace.
   */
  void add(TraceKey trace, long payload, boolean hasWords) {
    sql.sql(
            "INSERT INTO trace_part (workspace, trace_id, payload_id, has_words, superseded, stage, received_at) VALUES (?, ?, ?, ?, FALSE, 0, COALESCE((SELECT received_at FROM trace_part WHERE workspace = ? AND trace_id = ? LIMIT 1), ?))")
        .params(
            trace.workspace(),
            trace.traceId(),
            payload,
            hasWords,
            trace.workspace(),
            trace.traceId(),
            clock.millis())
        .update();
  }

  /** The same for a trace that has no part yet. */
  void addFirst(TraceKey trace, long payload, boolean hasWords) {
    sql.sql(
            "INSERT INTO trace_part (workspace, trace_id, payload_id, has_words, superseded, stage, received_at) VALUES (?, ?, ?, ?, FALSE, 0, ?)")
        .params(trace.workspace(), trace.traceId(), payload, hasWords, clock.millis())
        .update();
  }

  /** The payloads stay, as history. */
  void supersede(TraceKey trace, String conversation) {
    sql.sql(
            "UPDATE trace_part SET superseded = TRUE WHERE workspace = ? AND trace_id = ? AND (SELECT conversation_id FROM payload WHERE id = payload_id) = ?")
        .params(trace.workspace(), trace.traceId(), conversation)
        .update();
  }

  /** Puts another payload in a part's place, which makes it the latest of its share. */
  void replace(TraceKey trace, long payload, long replacement, boolean hasWords) {
    sql.sql(
            "UPDATE trace_part SET payload_id = ?, has_words = ? WHERE workspace = ? AND trace_id = ? AND payload_id = ?")
        .params(replacement, hasWords, trace.workspace(), trace.traceId(), payload)
        .update();
  }

  public void remove(TraceKey trace, long payload) {
    sql.sql("DELETE FROM trace_part WHERE workspace = ? AND trace_id = ? AND payload_id = ?")
        .params(trace.workspace(), trace.traceId(), payload)
        .update();
  }

  public void advance(TraceKey trace, TracePart.Stage stage) {
    sql.sql("UPDATE trace_part SET stage = ? WHERE workspace = ? AND trace_id = ? AND stage < ?")
        .params(stage.number(), trace.workspace(), trace.traceId(), stage.number())
        .update();
  }

  /** Lets a new policy look at every unexpired trace again. */
  public void resetStages(String workspace) {
    sql.sql("UPDATE trace_part SET stage = 0 WHERE workspace = ? AND stage IN (?, ?)")
        .params(
            workspace,
            TracePart.Stage.WITHOUT_ATTRIBUTES.number(),
            TracePart.Stage.KEPT_LONGER.number())
        .update();
  }

  /** One statement, so that a reader never catches spans between held and placed. */
  private List<Row> rows(TraceKey trace) {
    return sql.sql(
            """
            SELECT payload_id, conversation_id, has_words, stage, data FROM trace_part part JOIN payload ON id = payload_id
            WHERE workspace = ? AND part.trace_id = ? AND NOT superseded
            UNION ALL SELECT id, NULL, FALSE, -1, data FROM held_spans WHERE workspace = ? AND trace_id = ?
            UNION ALL SELECT 0, NULL, FALSE, -2, NULL FROM erased_trace WHERE workspace = ? AND trace_id = ?
            ORDER BY 1
            """)
        .params(
            trace.workspace(),
            trace.traceId(),
            trace.workspace(),
            trace.traceId(),
            trace.workspace(),
            trace.traceId())
        .query(
            (row, n) ->
                new Row(row.getString(2), row.getBoolean(3), row.getLong(4), row.getBytes(5)))
        .list();
  }
}
