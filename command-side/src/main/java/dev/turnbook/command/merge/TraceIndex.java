package dev.turnbook.command.merge;

import dev.turnbook.reader.span.Spans;
import dev.turnbook.shared.payload.Compression;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** For each trace, the payloads that hold it now, their conversations, and whether it has words. */
@Component
class TraceIndex {
  private final JdbcClient sql;

  /** A held part has no conversation. */
  private record Part(@Nullable String conversation, boolean hasWords, byte[] request) {}

  TraceIndex(JdbcClient sql) {
    this.sql = sql;
  }

  StoredTrace load(TraceKey trace) {
    List<byte[]> held = new ArrayList<>();
    Map<String, List<Part>> byConversation = new TreeMap<>();
    for (Part part : parts(trace)) {
      if (part.conversation == null) {
        held.add(part.request);
      } else {
        byConversation.computeIfAbsent(part.conversation, key -> new ArrayList<>()).add(part);
      }
    }
    Map<String, StoredTrace.Share> shares = new TreeMap<>();
    byConversation.forEach(
        (conversation, parts) ->
            shares.put(
                conversation,
                new StoredTrace.Share(
                    Spans.distinctOfStored(parts.stream().map(Part::request).toList()),
                    parts.get(parts.size() - 1).hasWords)));
    return new StoredTrace(trace, shares, Spans.distinctOfStored(held));
  }

  List<byte[]> requests(TraceKey trace) {
    return parts(trace).stream().map(Part::request).toList();
  }

  /** {@code hasWords} speaks of the conversation's whole share, this payload included. */
  void add(TraceKey trace, long payload, boolean hasWords) {
    sql.sql(
            "INSERT INTO trace_part (workspace, trace_id, payload_id, has_words) VALUES (?, ?, ?, ?)")
        .params(trace.workspace(), trace.traceId(), payload, hasWords)
        .update();
  }

  /** The payloads stay, as history. */
  void forget(TraceKey trace, String conversation) {
    sql.sql(
            """
            DELETE FROM trace_part WHERE workspace = ? AND trace_id = ?
              AND (SELECT conversation_id FROM payload WHERE id = payload_id) = ?
            """)
        .params(trace.workspace(), trace.traceId(), conversation)
        .update();
  }

  /** One statement, so that a reader never catches spans between held and placed. */
  private List<Part> parts(TraceKey trace) {
    return sql.sql(
            """
            SELECT payload_id, conversation_id, has_words, data
              FROM trace_part JOIN payload ON id = payload_id WHERE workspace = ? AND trace_id = ?
            UNION ALL
            SELECT id, NULL, FALSE, data FROM held_spans WHERE workspace = ? AND trace_id = ?
            ORDER BY 1
            """)
        .params(trace.workspace(), trace.traceId(), trace.workspace(), trace.traceId())
        .query(
            (row, n) ->
                new Part(row.getString(2), row.getBoolean(3), Compression.unpack(row.getBytes(4))))
        .list();
  }
}
