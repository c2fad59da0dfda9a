package dev.turnbook.infra.axon;

import dev.turnbook.command.storage.locks.AfterCommit;
import dev.turnbook.query.history.log.EventLog;
import dev.turnbook.shared.work.WakeUp;
import java.time.Duration;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.axonframework.eventhandling.EventMessage;
import org.axonframework.eventhandling.TrackedEventMessage;
import org.axonframework.eventhandling.TrackingEventStream;
import org.axonframework.eventhandling.TrackingToken;
import org.axonframework.eventsourcing.eventstore.AbstractEventStore;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * The event log in the write database. Axon's embedded store wakes its readers when a command ends,
 * which is too early where many commands share a transaction; this one wakes them at the commit.
 */
public final class SqlEventStore extends AbstractEventStore {
  private static final Duration POLL = Duration.ofSeconds(1);

  private final WakeUp commits = new WakeUp();
  private final JdbcClient sql;

  public SqlEventStore(DataSource database) {
    super(
        new Builder() {}.storageEngine(
            new SqlEventStorage(JdbcClient.create(database), new EventSerializer())));
    this.sql = JdbcClient.create(database);
  }

  @Override
  public TrackingToken createHeadToken() {
    return EventLog.tokenAt(
        sql.sql("SELECT COALESCE(MAX(position), 0) FROM event").query(Long.class).single());
  }

  @Override
  public TrackingEventStream openStream(@Nullable TrackingToken token) {
    return new Tail(EventLog.positionOf(token));
  }

  @Override
  protected void afterCommit(List<? extends EventMessage<?>> events) {
    AfterCommit.run(commits::raise);
  }

  /** Follows the event log by position. What other nodes append is seen at the next look. */
  private final class Tail implements TrackingEventStream {
    private Iterator<? extends TrackedEventMessage<?>> fetched = Collections.emptyIterator();
    private @Nullable TrackedEventMessage<?> next;

    private long position;

    Tail(long position) {
      this.position = position;
    }

    @Override
    public Optional<TrackedEventMessage<?>> peek() {
      if (next == null && fetched.hasNext()) {
        next = fetched.next();
        position = EventLog.positionOf(next.trackingToken());
      }
      return Optional.ofNullable(next);
    }

    @Override
    public boolean hasNextAvailable(int timeout, TimeUnit unit) throws InterruptedException {
      long seen = commits.count();
      if (peek().isPresent() || fetch()) {
        return true;
      }
      commits.awaitAfter(seen, Duration.of(timeout, unit.toChronoUnit()));
      return commits.count() != seen && fetch();
    }

    @Override
    public TrackedEventMessage<?> nextAvailable() throws InterruptedException {
      while (next == null) {
        hasNextAvailable((int) POLL.toMillis(), TimeUnit.MILLISECONDS);
      }
      TrackedEventMessage<?> event = next;
      next = null;
      return event;
    }

    @Override
    public void close() {}

    private boolean fetch() {
      fetched = storageEngine().readEvents(EventLog.tokenAt(position), false).iterator();
      return peek().isPresent();
    }
  }
}
