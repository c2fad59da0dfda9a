package dev.turnbook.command.inbox;

import static java.util.Objects.requireNonNull;

import dev.turnbook.command.locks.WriteLocks;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.shared.failure.Failures;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.failure.SetAside;
import dev.turnbook.shared.failure.SetAsideWork;
import dev.turnbook.shared.identity.Actor;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.payload.Compression;
import dev.turnbook.shared.work.Signal;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionOperations;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** The durable queue between receiving and merging. An item with a failure is set aside. */
@Component
public class Inbox implements SetAsideWork {
  /** Uncompressed bytes that may wait before senders are asked to come back. */
  static final long MAX_BACKLOG_BYTES = 256L << 20;

  private static final Duration RECOUNT_AFTER = Duration.ofMillis(500);

  /** A larger request commits alone, as writing it takes longer than the sync. */
  private static final int MAX_GROUPED_BYTES = 64 << 10;

  private final GroupCommit<Arrival> smallRequests = new GroupCommit<>(this::commit);
  private final Signal arrivals = new Signal();
  private final JdbcClient sql;
  private final WriteLocks locks;
  private final TransactionOperations transactions;
  private final Clock clock;
  private final AtomicLong backlogBytes = new AtomicLong();
  private volatile long countedAtNanos = System.nanoTime() - RECOUNT_AFTER.toNanos();

  private record Size(long id, long bytes) {}

  private record Arrival(Caller caller, int size, byte[] packed) {}

  /** What waits to be merged; {@code bytes} are uncompressed. */
  public record Backlog(long requests, long bytes) {}

  Inbox(JdbcClient sql, TransactionOperations transactions, Clock clock, WriteLocks locks) {
    this.locks = locks;
    this.sql = sql;
    this.transactions = transactions;
    this.clock = clock;
  }

  /** Commits a request, or refuses it while the backlog is full. */
  public void add(Caller caller, byte[] request) {
    reserve(request.length);
    var arrival = new Arrival(caller, request.length, Compression.pack(request));
    if (arrival.packed.length > MAX_GROUPED_BYTES
        || TransactionSynchronizationManager.isActualTransactionActive()) {
      commit(List.of(arrival));
    } else {
      smallRequests.add(arrival);
    }
    arrivals.raise();
  }

  /** Raised when there may be something new to merge. */
  public Signal arrivals() {
    return arrivals;
  }

  /**
   * Takes the oldest items that no other merge has, up to the first that reaches the uncompressed
   * size. They are this transaction's until it ends.
   */
  public List<InboxItem> claimOldest(int maxItems, long maxBytes) {
    List<InboxItem> items = new ArrayList<>();
    long bytes = 0;
    // Asks for as many as should fit, since a row that is looked at is taken from other nodes.
    for (long wanted = 1; wanted > 0 && bytes < maxBytes; ) {
      List<Size> sizes =
          sql.sql(
                  "SELECT id, size FROM inbox WHERE failure IS NULL AND id > ? ORDER BY id LIMIT ?"
                      + locks.claimingClause())
              .params(items.isEmpty() ? 0 : items.get(items.size() - 1).id(), wanted)
              .query((row, n) -> new Size(row.getLong(1), row.getLong(2)))
              .list();
      for (int i = 0; i < sizes.size() && bytes < maxBytes; i++) {
        items.add(item(sizes.get(i).id));
        bytes += sizes.get(i).bytes;
      }
      wanted =
          sizes.size() < wanted
              ? 0
              : Math.min(
                  maxItems - items.size(),
                  1 + (maxBytes - bytes) * items.size() / Math.max(1, bytes));
    }
    return items;
  }

  public Backlog backlog() {
    return sql.sql("SELECT COUNT(*), COALESCE(SUM(size), 0) FROM inbox WHERE failure IS NULL")
        .query((row, n) -> new Backlog(row.getLong(1), row.getLong(2)))
        .single();
  }

  /**
   * Takes an item for this transaction, and says whether it still waits and no other merge has it.
   */
  public boolean claim(InboxItem item) {
    return !sql.sql("SELECT 1 FROM inbox WHERE id = ? AND failure IS NULL" + locks.claimingClause())
        .param(item.id())
        .query()
        .listOfRows()
        .isEmpty();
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

  /** The id of the oldest waiting item, or the largest number. */
  public long oldest() {
    return sql.sql("SELECT id FROM inbox WHERE failure IS NULL ORDER BY id LIMIT 1")
        .query(Long.class)
        .optional()
        .orElse(Long.MAX_VALUE);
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

  @Override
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

  @Override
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

  /** Leaves in each of a workspace's set-aside items only the spans that the filter returns. */
  public void filterSetAside(String workspace, UnaryOperator<List<ReceivedSpan>> filter) {
    for (long id :
        sql.sql("SELECT id FROM inbox WHERE failure IS NOT NULL AND workspace = ?")
            .param(workspace)
            .query((row, n) -> row.getLong(1))
            .list()) {
      InboxItem item = item(id);
      List<ReceivedSpan> spans = new ArrayList<>();
      // An item that cannot be decoded has nothing to go by.
      Failures.attempt(() -> spans.addAll(item.spans()));
      List<ReceivedSpan> kept = filter.apply(spans);
      if (kept.isEmpty() && !spans.isEmpty()) {
        remove(item);
      } else if (kept.size() < spans.size()) {
        byte[] request = Spans.toRequest(kept).toByteArray();
        sql.sql("UPDATE inbox SET size = ?, data = ? WHERE id = ?")
            .params(request.length, Compression.pack(request), id)
            .update();
      }
    }
  }

  private void commit(List<Arrival> group) {
    transactions.executeWithoutResult(
        status ->
            group.forEach(each -> insert(each.caller, clock.instant(), each.size, each.packed)));
  }

  private InboxItem item(long id) {
    return sql.sql("SELECT workspace, key_id, actor, received_at, data FROM inbox WHERE id = ?")
        .param(id)
        .query(
            (row, n) ->
                new InboxItem(
                    id,
                    new Caller(row.getString(1), new Actor(row.getString(2), row.getString(3))),
                    Instant.ofEpochMilli(row.getLong(4)),
                    row.getBytes(5)))
        .single();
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

  private void reserve(int bytes) {
    if (System.nanoTime() - countedAtNanos >= RECOUNT_AFTER.toNanos()) {
      backlogBytes.set(backlog().bytes);
      countedAtNanos = System.nanoTime();
    }
    if (backlogBytes.get() >= MAX_BACKLOG_BYTES) {
      throw Refusal.unavailable(
          "Too many spans are waiting to be merged; send these again shortly");
    }
    backlogBytes.addAndGet(bytes);
  }
}
