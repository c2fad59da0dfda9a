package dev.turnbook.infra.axon;

import dev.turnbook.query.log.EventLog;
import dev.turnbook.query.log.FollowedStore;
import dev.turnbook.shared.work.Handoff;
import dev.turnbook.shared.work.Signal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.axonframework.eventhandling.DomainEventMessage;
import org.axonframework.eventhandling.EventMessage;
import org.axonframework.eventhandling.GapAwareTrackingToken;
import org.axonframework.eventhandling.GenericTrackedDomainEventMessage;
import org.axonframework.eventhandling.GlobalSequenceTrackingToken;
import org.axonframework.eventhandling.TrackedEventMessage;
import org.axonframework.eventhandling.TrackingEventStream;
import org.axonframework.eventhandling.TrackingToken;
import org.axonframework.eventsourcing.eventstore.AbstractEventStore;
import org.axonframework.messaging.StreamableMessageSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * The event log in the write database. Axon's embedded store wakes its readers when a command ends,
 * which is too early where many commands share a transaction; this one wakes them at the commit.
 */
public final class SqlEventStore extends AbstractEventStore implements FollowedStore {
  private static final Duration POLL = Duration.ofSeconds(1);

  private static final int MAX_FRESH_EVENTS = 20_000;
  private static final int FRESH_PER_READ = 1024;

  private final Handoff<DomainEventMessage<?>> fresh = new Handoff<>(MAX_FRESH_EVENTS);
  private final Signal commits = new Signal();
  private final JdbcClient sql;

  public SqlEventStore(DataSource database) {
    super(new Builder() {}.storageEngine(new SqlEventStorage(database, new EventSerializer())));
    this.sql = JdbcClient.create(database);
  }

  @Override
  public TrackingToken createHeadToken() {
    return EventLog.tokenAt(
        sql.sql("SELECT COALESCE(MAX(position), 0) FROM event").query(Long.class).single());
  }

  @Override
  public TrackingEventStream openStream(@Nullable TrackingToken token) {
    return new Tail(EventLog.positionOf(token), false);
  }

  /** Events that this node has just appended come from memory, and are not parsed again. */
  @Override
  public StreamableMessageSource<TrackedEventMessage<?>> forProjection() {
    return token -> new Tail(EventLog.positionOf(token), true);
  }

  @Override
  protected void afterCommit(List<? extends EventMessage<?>> events) {
    events.forEach(event -> fresh.leave(event.getIdentifier(), (DomainEventMessage<?>) event, 1));
    TransactionSynchronizationManager.registerSynchronization(
        new TransactionSynchronization() {
          @Override
          public void afterCommit() {
            commits.raise();
          }
        });
  }

  /** Follows the log by position. What other nodes append is seen at the next look. */
  private final class Tail implements TrackingEventStream {
    private Iterator<? extends TrackedEventMessage<?>> fetched = Collections.emptyIterator();
    private @Nullable TrackedEventMessage<?> next;
    private final boolean takesFresh;
    private long position;

    Tail(long position, boolean takesFresh) {
      this.takesFresh = takesFresh;
      this.position = position;
    }

    @Override
    public Optional<TrackedEventMessage<?>> peek() {
      if (next == null && fetched.hasNext()) {
        TrackedEventMessage<?> event = fetched.next();
        position = event.trackingToken().position().orElseThrow();
        next = event.withTrackingToken(EventLog.tokenAt(position));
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
      List<TrackedEventMessage<?>> found = new ArrayList<>();
      boolean whole = takesFresh && takeFresh(found);
      fetched =
          whole || !found.isEmpty()
              ? found.iterator()
              : storageEngine()
                  .readEvents(GapAwareTrackingToken.newInstance(position, List.of()), false)
                  .peek(event -> forget(event.getIdentifier()))
                  .iterator();
      return peek().isPresent();
    }

    /** Adds the next events up to one that is not in memory, and says whether none was. */
    private boolean takeFresh(List<TrackedEventMessage<?>> found) {
      for (Map.Entry<Long, String> row :
          sql.sql(
                  "SELECT position, event_id FROM event WHERE position > ? ORDER BY position LIMIT ?")
              .params(position, FRESH_PER_READ)
              .query((row, n) -> Map.entry(row.getLong(1), row.getString(2)))
              .list()) {
        DomainEventMessage<?> event = fresh.take(row.getValue());
        if (event == null) {
          return false;
        }
        found.add(
            new GenericTrackedDomainEventMessage<>(
                new GlobalSequenceTrackingToken(row.getKey()), event));
      }
      return true;
    }

    private void forget(String eventId) {
      if (takesFresh) {
        fresh.take(eventId);
      }
    }
  }
}
