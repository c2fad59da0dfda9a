package dev.turnbook.command.ingest.merge;

import com.google.common.collect.Lists;
import dev.turnbook.reader.span.ReceivedSpan;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The traces that have reached their {@link TraceLimit}. */
@Component
public record FullTraces(JdbcClient sql) {

  private static final int ASKED_TOGETHER = 32;

  /** The ids of these spans' traces that are full. Most workspaces have none. */
  public Set<String> among(String workspace, List<ReceivedSpan> spans) {
    Set<String> full = new HashSet<>();
    if (sql.sql("SELECT 1 FROM full_trace WHERE workspace = ? LIMIT 1")
        .param(workspace)
        .query()
        .listOfRows()
        .isEmpty()) {
      return full;
    }
    List<String> ids = spans.stream().map(ReceivedSpan::traceId).distinct().toList();
    for (List<String> some : Lists.partition(ids, ASKED_TOGETHER)) {
      full.addAll(
          sql.sql(
                  "SELECT trace_id FROM full_trace WHERE workspace = :workspace AND trace_id IN (:ids)")
              .param("workspace", workspace)
              .param("ids", some)
              .query((row, n) -> row.getString(1))
              .list());
    }
    return full;
  }

  /** Forgets the traces whose spans have all expired or been erased, and counts them. */
  public int forgetEmptied() {
    return sql.sql(
            """
            DELETE FROM full_trace
            WHERE NOT EXISTS (SELECT 1 FROM held_spans WHERE workspace = full_trace.workspace AND trace_id = full_trace.trace_id)
              AND NOT EXISTS (SELECT 1 FROM trace_part WHERE workspace = full_trace.workspace AND trace_id = full_trace.trace_id
                              AND NOT superseded AND stage <> ?)
            """)
        .param(TraceFragment.Stage.TOTALS.number())
        .update();
  }

  void add(TraceKey trace) {
    sql.sql("INSERT INTO full_trace (workspace, trace_id) VALUES (?, ?) ON CONFLICT DO NOTHING")
        .params(trace.workspace(), trace.traceId())
        .update();
  }
}
