package dev.turnbook.infra.migrate;

import dev.turnbook.query.history.log.EventLog;
import dev.turnbook.shared.failure.OperatorError;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import org.axonframework.eventhandling.EventMessage;
import org.axonframework.eventsourcing.eventstore.EventStore;

/**
 * Appends to one event log the events of another that it lacks, with their stored bytes and in
 * order.
 */
record EventCopy(EventStore source, EventStore target, PrintWriter out) {
  private static final int BATCH = 500;

  void run() throws InterruptedException {
    long total = new EventLog(source).latestPosition();
    long copied = new EventLog(target).latestPosition();
    if (copied > total
        || (copied > 0
            && !new EventLog(source).idAt(copied).equals(new EventLog(target).idAt(copied)))) {
      throw new OperatorError(
          "That Axon Server context holds other events. Name an empty one in TURNBOOK_AXON_CONTEXT.");
    }
    CopyReport progress = new CopyReport("events", total, out);
    try (var events = source.openStream(EventLog.tokenAt(copied))) {
      while (copied < total) {
        List<EventMessage<?>> batch = new ArrayList<>();
        for (; batch.size() < BATCH && copied < total; copied++) {
          batch.add(events.nextAvailable());
        }
        target.publish(batch);
        progress.show(copied);
      }
    }
    progress.finish();
  }
}
