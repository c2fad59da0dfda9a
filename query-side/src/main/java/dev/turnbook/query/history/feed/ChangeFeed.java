package dev.turnbook.query.history.feed;

import dev.turnbook.query.history.log.EventLog;
import dev.turnbook.query.projection.Projection;
import dev.turnbook.query.readmodel.LiveReadModel;
import dev.turnbook.query.readmodel.LogBlock;
import dev.turnbook.query.readmodel.LogProgress;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.shared.failure.Outage;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.axonframework.common.stream.BlockingStream;
import org.axonframework.eventhandling.DomainEventMessage;
import org.axonframework.eventhandling.TrackedEventMessage;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Reads a workspace's changes from the event log, as far as the read model shows them. */
@Component
public record ChangeFeed(EventLog eventLog, Projection projection, LiveReadModel live) {
  private static final int MAX_BLOCKS = 100;
  private static final int MAX_WAIT_SECONDS = 10;

  /**
   * The changes in a stretch of the event log: each conversation's last, in commit order.
   *
   * @param withheld the last version, by conversation, that was left out since it is set aside
   * @param end the stretch's last event; absent when no event follows yet
   */
  public record Stretch(
      List<Change> changes, Map<String, Long> withheld, @Nullable LogProgress end) {}

  /** Reads a bounded stretch after a position, which may hold no change though a later one does. */
  public Stretch read(String workspace, long after, int limit) {
    ReadModel generation = live.generation();
    long shown = projection.position(generation);
    if (after >= shown) {
      return new Stretch(List.of(), Map.of(), null);
    }
    FeedPage page = new FeedPage(generation, workspace, limit);
    LogProgress end = new LogProgress(after, "");
    for (int blocks = 0; blocks < MAX_BLOCKS && end.position() < shown; blocks++) {
      LogBlock wanted = LogBlock.at(workspace, end.position() + 1);
      LogBlock block = generation.read(rows -> rows.blockFrom(wanted)).orElse(null);
      if (block == null || block.firstPosition() > shown) {
        return page.endingAt(new LogProgress(shown, eventLog.idAt(shown)));
      }
      long from = Math.max(end.position(), block.firstPosition() - 1);
      try (var events =
          EventLog.reading(
              () -> eventLog.store().openStream(from == 0 ? null : EventLog.tokenAt(from)))) {
        while (end.position() < Math.min(shown, block.lastPosition())) {
          TrackedEventMessage<?> message = EventLog.reading(() -> next(events));
          if (!page.take((DomainEventMessage<?>) message)) {
            return page.endingAt(end);
          }
          end =
              new LogProgress(
                  EventLog.positionOf(message.trackingToken()), message.getIdentifier());
        }
      }
    }
    return page.endingAt(end);
  }

  private static TrackedEventMessage<?> next(BlockingStream<TrackedEventMessage<?>> events) {
    try {
      if (!events.hasNextAvailable(MAX_WAIT_SECONDS, TimeUnit.SECONDS)) {
        throw new Outage("An event that is projected did not arrive");
      }
      return events.nextAvailable();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Outage("Interrupted", e);
    }
  }
}
