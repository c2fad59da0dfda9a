package dev.turnbook.command.privacy.retention;

import dev.turnbook.command.ingest.inbox.Inbox;
import dev.turnbook.command.ingest.inbox.InboxItem;
import dev.turnbook.command.storage.locks.LogWriteQueue;
import dev.turnbook.command.storage.payload.PendingScrub;
import dev.turnbook.reader.span.AttributeRemoval;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.shared.failure.Failures;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * Applies retention to spans that were set aside in the inbox, at the same ages as merged spans.
 */
@Component
record SetAsideExpiry(Inbox inbox, LogWriteQueue writeQueue, PendingScrub pendingScrub) {
  private static final Logger log = LoggerFactory.getLogger(SetAsideExpiry.class);

  void expire(String workspace, RetentionPolicy policy, Instant now) {
    if (policy.traceDays() != null) {
      due(workspace, policy.traceDays(), now).forEach(this::delete);
    }
    RetentionPolicy.EarlyAttributes attributes = policy.attributes();
    if (attributes != null) {
      AttributeRemoval removal = new AttributeRemoval(Set.copyOf(attributes.names()));
      for (long id : due(workspace, attributes.days(), now)) {
        // Attributes cannot be removed from an item that cannot be decoded, so the whole item is
        // deleted.
        Failures.attempt(() -> edit(id, removal)).ifPresent(cause -> delete(id));
      }
    }
  }

  private List<Long> due(String workspace, int days, Instant now) {
    return inbox.setAsideReceivedBy(workspace, now.minus(Duration.ofDays(days)));
  }

  /** Removes the attributes. Every round checks the item again, so the check takes no lock. */
  private void edit(long id, AttributeRemoval removal) {
    ExportTraceServiceRequest stored = request(id);
    if (!removal.from(stored).equals(stored)) {
      write(() -> inbox.replace(id, removal.from(request(id)).toByteArray()));
    }
  }

  private ExportTraceServiceRequest request(long id) {
    return Spans.toRequest(inbox.read(id).map(InboxItem::spans).orElse(List.of()));
  }

  private void delete(long id) {
    write(() -> inbox.remove(id));
    log.warn("Set-aside item {} expired before it could be merged", id);
  }

  private void write(Runnable deletion) {
    writeQueue.writeAlone(
        () -> {
          deletion.run();
          pendingScrub.note();
          return true;
        });
  }
}
