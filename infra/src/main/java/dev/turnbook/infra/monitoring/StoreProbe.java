package dev.turnbook.infra.monitoring;

import dev.turnbook.application.freshness.CommandBacklog;
import dev.turnbook.command.ingest.inbox.Inbox;
import dev.turnbook.query.history.log.EventLog;
import dev.turnbook.query.projection.Projection;
import dev.turnbook.shared.failure.Failures;
import dev.turnbook.shared.failure.SetAsideWork;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Asks the stores for their figures. A figure is empty while its store is out. */
@Component
record StoreProbe(
    Inbox inbox,
    CommandBacklog commands,
    EventLog eventLog,
    Projection projection,
    List<SetAsideWork> stages) {

  Optional<Inbox.Backlog> backlog() {
    return unlessOut(inbox::backlog);
  }

  Optional<Long> pendingCommands() {
    return unlessOut(() -> commands.waitingThrough(Long.MAX_VALUE));
  }

  Optional<Long> eventLogPosition() {
    return unlessOut(eventLog::latestPosition);
  }

  Optional<Long> readModelPosition() {
    return unlessOut(projection::position);
  }

  Optional<Integer> setAsideItems() {
    return unlessOut(() -> stages.stream().mapToInt(stage -> stage.listSetAside().size()).sum());
  }

  int projectedPartitions() {
    return projection.partitions().numbers().size();
  }

  private static <T> Optional<T> unlessOut(Supplier<T> figure) {
    try {
      return Optional.of(figure.get());
    } catch (RuntimeException e) {
      if (Failures.isOutage(e)) {
        return Optional.empty();
      }
      throw e;
    }
  }
}
