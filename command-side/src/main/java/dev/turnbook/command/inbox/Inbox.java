package dev.turnbook.command.inbox;

import static java.util.Objects.requireNonNull;

import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.failure.SetAside;
import dev.turnbook.shared.identity.Actor;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.payload.Compression;
import dev.turnbook.shared.work.Signal;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionOperations;

/** The durable queue between receiving and merging. An item with a failure is set aside. */
@Component
public class Inbox {
  /** Uncompressed bytes that may wait before senders are asked to come back. */
  static final long MAX_BACKLOG_BYTES = 256L << 20;

  private static final Duration RECOUNT_AFTER = Duration.ofMillis(500);

  private final Signal arrivals = new Signal();
  private final JdbcClient sql;
  private final TransactionOperations transactions;
  private final Clock clock;
  private long backlogBytes;
  private long countedAtNanos = System.nanoTime() - RECOUNT_AFTER.toNanos();

  private record Size(long id, long bytes) {}

  Inbox(JdbcClient sql, TransactionOperations transactions, Clock clock) {
    this.sql = sql;
    this.transactions = transactions;
    this.clock = clock;
  }

  /** Commits a request, or refuses it while the backlog is full. */
  public void add(Caller caller, byte[] request) {
    reserve(request.length);
    byte[] packed = Compression.pack(request);
    transactions.executeWithoutResult(
        status -> insert(caller, clock.instant(), request.length, packed));
    arrivals.raise();
  }

  /** Raised when there may be something new to merge. */
  public Signal arrivals() {
    return arrivals;
  }

  /** The oldest waiting items, up to the first that reaches the uncompressed size. */
  public List<InboxItem> oldest(int maxItems, long maxBytes) {
    List<Size> sizes =
        sql.sql("SELECT id, size FROM inbox WHERE failure IS NULL ORDER BY id LIMIT ?")
            .param(maxItems)
            .query((row, n) -> new Size(row.getLong(1), row.getLong(2)))
            .list();
    long last = 0;
    long bytes = 0;
    for (int i = 0; i < sizes.size() && bytes < maxBytes; i++) {
      last = sizes.get(i).id;
      bytes += sizes.get(i).bytes;
    }
    return sql.sql(
            "SELECT id, workspace, key_id, actor, received_at, data FROM inbox WHERE failure IS NULL AND id <= ? ORDER BY id LIMIT ?")
        .params(last, maxItems)
        .query(
            (row, n) ->
                new InboxItem(
                    row.getLong(1),
                    new Caller(row.getString(2), new Actor(row.getString(3), row.getString(4))),
                    Instant.ofEpochMilli(row.getLong(5)),
                    row.getBytes(6)))
        .list();
  }

  public void remove(InboxItem item) {
    sql.sql("DELETE FROM inbox WHERE id = ?").param(item.id()).update();
  }

  /** The id of the newest waiting item, or 0. */
  public long newest() {
    return sql.sql("SELECT COALESCE(MAX(id), 0) FROM inbox WHERE failure IS NULL")
        .query(Long.class)
        .single();
  }

  public boolean isMergedThrough(long id) {
    return sql.sql("SELECT 1 FROM inbox WHERE failure IS NULL AND id <= ? LIMIT 1")
        .param(id)
        .query()
        .listOfRows()
        .isEmpty();
  }

  /** Sets a whole item aside. */
  public void setAside(InboxItem item, String cause) {
    markFailed(item.id(), cause);
  }

  /** Sets some of an item's spans aside, as an item of their own. */
  public void setAside(InboxItem item, List<ReceivedSpan> spans, String cause) {
    byte[] request = Spans.toRequest(spans).toByteArray();
    markFailed(
        insert(item.caller(), item.receivedAt(), request.length, Compression.pack(request)), cause);
  }

  public List<SetAside> listSetAside() {
    return sql.sql("SELECT id, failed_at, failure FROM inbox WHERE failure IS NOT NULL")
        .query(
            (row, n) ->
                new SetAside(
                    SetAside.Stage.MERGE,
                    row.getString(1),
                    Instant.ofEpochMilli(row.getLong(2)),
                    row.getString(3)))
        .list();
  }

  /** Puts every set-aside item back in the queue, and returns how many there were. */
  public int retrySetAside() {
    int count =
        requireNonNull(
            transactions.execute(
                status ->
                    sql.sql(
                            "UPDATE inbox SET failure = NULL, failed_at = NULL WHERE failure IS NOT NULL")
                        .update()));
    arrivals.raise();
    return count;
  }

  private long insert(Caller caller, Instant receivedAt, int size, byte[] packed) {
    return sql.sql(
            "INSERT INTO inbox (workspace, key_id, actor, received_at, size, data) VALUES (?, ?, ?, ?, ?, ?) RETURNING id")
        .params(
            caller.workspace(),
            caller.actor().keyId(),
            caller.actor().name(),
            receivedAt.toEpochMilli(),
            size,
            packed)
        .query((row, n) -> row.getLong(1))
        .single();
  }

  private void markFailed(long id, String cause) {
    sql.sql("UPDATE inbox SET failure = ?, failed_at = ? WHERE id = ?")
        .params(cause, clock.millis(), id)
        .update();
  }

  private synchronized void reserve(int bytes) {
    if (System.nanoTime() - countedAtNanos >= RECOUNT_AFTER.toNanos()) {
      backlogBytes =
          sql.sql("SELECT COALESCE(SUM(size), 0) FROM inbox WHERE failure IS NULL")
              .query(Long.class)
              .single();
      countedAtNanos = System.nanoTime();
    }
    if (backlogBytes >= MAX_BACKLOG_BYTES) {
      throw Refusal.unavailable(
          "Too many spans are waiting to be merged; send these again shortly");
    }
    backlogBytes += bytes;
  }
}
