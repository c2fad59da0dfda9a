package dev.turnbook.command.merge;

import static java.util.Objects.requireNonNull;

import dev.turnbook.command.locks.WriteLocks;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.shared.payload.Compression;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionOperations;

/** Spans whose trace names no chat yet. They are in no event, so deleting them leaves nothing. */
@Component
public class HeldSpans {
  private static final Duration KEPT_FOR = Duration.ofDays(7);
  private static final int DELETE_BATCH = 1000;

  private final JdbcClient sql;
  private final WriteLocks locks;
  private final TransactionOperations transactions;
  private final Clock clock;

  HeldSpans(JdbcClient sql, TransactionOperations transactions, Clock clock, WriteLocks locks) {
    this.locks = locks;
    this.sql = sql;
    this.transactions = transactions;
    this.clock = clock;
  }

  /** Deletes some spans that were held too long, and says whether there were any. */
  public boolean deleteExpired() {
    long cutoff = clock.instant().minus(KEPT_FOR).toEpochMilli();
    return requireNonNull(
            transactions.execute(
                status ->
                    sql.sql(
                            "DELETE FROM held_spans WHERE id IN (SELECT id FROM held_spans WHERE held_at <= ? LIMIT ?"
                                + locks.claimingClause()
                                + ")")
                        .params(cutoff, DELETE_BATCH)
                        .update()))
        > 0;
  }

  /** {@code newSpans} leaves out later copies of spans that are held already. */
  void add(TraceKey trace, List<ReceivedSpan> spans, int newSpans) {
    if (!spans.isEmpty()) {
      sql.sql(
              "INSERT INTO held_spans (workspace, trace_id, held_at, new_spans, data) VALUES (?, ?, ?, ?, ?)")
          .params(
              trace.workspace(),
              trace.traceId(),
              clock.millis(),
              newSpans,
              Compression.pack(Spans.toRequest(spans).toByteArray()))
          .update();
    }
  }

  void release(TraceKey trace) {
    sql.sql("DELETE FROM held_spans WHERE workspace = ? AND trace_id = ?")
        .params(trace.workspace(), trace.traceId())
        .update();
  }

  long count(String workspace) {
    return sql.sql("SELECT COALESCE(SUM(new_spans), 0) FROM held_spans WHERE workspace = ?")
        .param(workspace)
        .query(Long.class)
        .single();
  }
}
