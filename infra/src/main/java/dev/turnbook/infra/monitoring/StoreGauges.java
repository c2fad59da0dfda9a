package dev.turnbook.infra.monitoring;

import dev.turnbook.command.ingest.inbox.Inbox;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.stereotype.Component;

/**
 * The gauges of the stores. They are refreshed together, so that a scrape waits only once for a
 * store that is out.
 */
@Component
class StoreGauges {
  private final StoreProbe stores;
  private final OptionalGauge readModelUp;
  private final OptionalGauge backlogRequests;
  private final OptionalGauge backlogBytes;
  private final OptionalGauge pendingCommands;
  private final OptionalGauge eventLogPosition;
  private final OptionalGauge projectionLag;
  private final OptionalGauge setAsideItems;

  StoreGauges(StoreProbe stores, MeterRegistry meters) {
    this.stores = stores;
    readModelUp = new OptionalGauge(meters, "read.model.up", "Whether the read model answers");
    backlogRequests =
        new OptionalGauge(
            meters, "backlog.requests", "Acknowledged requests that wait to be merged");
    backlogBytes =
        new OptionalGauge(meters, "backlog.bytes", "The uncompressed size of those requests");
    pendingCommands =
        new OptionalGauge(meters, "pending.commands", "Commands that wait for Axon Server");
    eventLogPosition =
        new OptionalGauge(meters, "log.position", "The position of the latest event");
    projectionLag =
        new OptionalGauge(meters, "projection.lag.events", "Events that are not projected yet");
    setAsideItems =
        new OptionalGauge(meters, "set.aside.items", "Failed work that waits for a retry");
    // The name was released before partitions were called so.
    Gauge.builder("turnbook.node.shares", stores::projectedPartitions)
        .description("Of the 16 partitions of conversations, those that this node projects")
        .register(meters);
  }

  void refresh() {
    Optional<Long> projected = stores.readModelPosition();
    Optional<Inbox.Backlog> backlog = stores.backlog();
    // Without a backlog the write database is out, and is not asked again.
    Optional<Long> logged = backlog.flatMap(up -> stores.eventLogPosition());

    readModelUp.set(Optional.of(projected.isPresent() ? 1 : 0));
    backlogRequests.set(backlog.map(Inbox.Backlog::requests));
    backlogBytes.set(backlog.map(Inbox.Backlog::bytes));
    pendingCommands.set(backlog.flatMap(up -> stores.pendingCommands()));
    eventLogPosition.set(logged);
    projectionLag.set(logged.flatMap(latest -> projected.map(done -> latest - done)));
    setAsideItems.set(backlog.flatMap(up -> stores.setAsideItems()));
  }

  /** A gauge that scrapes leave out while it has no value, where a plain one would show NaN. */
  private static final class OptionalGauge {
    private final AtomicLong value = new AtomicLong();
    private final MultiGauge rows;

    OptionalGauge(MeterRegistry meters, String name, String description) {
      rows = MultiGauge.builder("turnbook." + name).description(description).register(meters);
    }

    synchronized void set(Optional<? extends Number> figure) {
      figure.ifPresent(number -> value.set(number.longValue()));
      rows.register(
          figure.isPresent() ? List.of(MultiGauge.Row.of(Tags.empty(), value)) : List.of());
    }
  }
}
