package dev.turnbook.application.audit;

import dev.turnbook.query.history.HistoryRecorder;
import dev.turnbook.query.projection.PointInTimeProjector;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.ChatRows;
import dev.turnbook.query.readmodel.HistoryRow;
import dev.turnbook.query.readmodel.HistoryRows;
import dev.turnbook.query.readmodel.Partitions;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.shared.event.ConversationEvent;
import dev.turnbook.shared.failure.Failures;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.axonframework.eventhandling.DomainEventMessage;
import org.springframework.stereotype.Component;

/**
 * Compares what the read model shows of a chat with what the log gives at the same version. The
 * chat's events and payloads must have been checked.
 */
@Component
record ReadModelCheck(StoredRecords records, ReadModel readModel, PointInTimeProjector past) {

  /** Throws where they differ. Says whether the read model shows the chat's latest version. */
  boolean run(String id) {
    Optional<ReadModelDigest> shown =
        attempt(() -> readModel.read(rows -> shown(rows, id)))
            .orElseThrow(() -> edited(id, "Its rows cannot be read."));
    long version = shown.map(ReadModelDigest::version).orElse(0L);
    Optional<ReadModelDigest> logged =
        shown.isEmpty() ? Optional.empty() : attempt(() -> logged(id, version));

    // Pending commands before later events, so that one of them explains content that has just
    // gone.
    boolean pending = records.hasPendingCommands(id);
    List<ConversationEvent> later =
        past.eventLog().after(id, Math.max(0, version)).stream()
            .map(ReadModelCheck::event)
            .toList();
    if (!later.isEmpty() && hasPassedOver(id, version + later.size())) {
      throw edited(id, "It lacks events that it has projected.");
    }
    if (shown.isPresent() && !shown.equals(logged)) {
      if (pending || later.stream().anyMatch(ReadModelCheck::deletesContent)) {
        return false;
      }
      throw difference(id, shown.get(), logged);
    }
    return later.isEmpty();
  }

  private static Optional<ReadModelDigest> shown(ReadModel.Rows rows, String id) {
    return rows.header(id).map(header -> ReadModelDigest.of(header, rows, history(rows, id)));
  }

  private static List<HistoryRow> history(HistoryRows rows, String id) {
    List<HistoryRow> all = new ArrayList<>();
    List<HistoryRow> page;
    do {
      page = rows.history(id, all.size(), StoredRecords.PAGE);
      all.addAll(page);
    } while (page.size() == StoredRecords.PAGE);
    return all;
  }

  private ReadModelDigest logged(String id, long version) {
    List<HistoryRow> history =
        past.eventLog().after(id, 0).stream().limit(version).map(HistoryRecorder::row).toList();
    ChatRows rows =
        past.of(history.get(0).workspace(), id, stamp -> stamp.version() <= version).orElseThrow();
    return ReadModelDigest.of(rows.header(id).orElseThrow(), rows, history);
  }

  /** Whether the read model has been through the whole log, and yet stops short of a version. */
  private boolean hasPassedOver(String id, long version) {
    long end = past.eventLog().latestPosition();
    return readModel.read(
        rows ->
            rows.progress(Partitions.ALL) >= end
                && rows.header(id).map(ChatHeader::version).orElse(0L) < version
                && rows.setAside().stream().noneMatch(item -> item.id().equals(id)));
  }

  private static Finding.Broken difference(
      String id, ReadModelDigest shown, Optional<ReadModelDigest> logged) {
    List<String> copied =
        logged
            .map(log -> ReadModelDigest.differing(shown.copied(), log.copied()))
            .orElse(List.of());
    if (!copied.isEmpty()) {
      return edited(id, "It differs from the log in: " + String.join(", ", copied) + '.');
    }
    return Finding.inConversation(
        Finding.Problem.READ_DIFFERENTLY,
        id,
        logged
                .map(log -> String.join(", ", ReadModelDigest.differing(shown.read(), log.read())))
                .map(parts -> "What is shown differs from this release's reading in: " + parts)
                .orElse("This release cannot project what is shown")
            + ". The log is intact. Either another release projected the conversation, as before"
            + " an upgrade, or the read model was altered. A rebuild shows what the log gives.");
  }

  private static Finding.Broken edited(String id, String how) {
    return Finding.inConversation(
        Finding.Problem.READ_MODEL_EDITED,
        id,
        "The log is intact, but the read model was altered. " + how);
  }

  /** Empty when the work fails, unless a store is out. */
  private static <T> Optional<T> attempt(Supplier<T> work) {
    try {
      return Optional.of(work.get());
    } catch (RuntimeException e) {
      if (Failures.isOutage(e)) {
        throw e;
      }
      return Optional.empty();
    }
  }

  private static ConversationEvent event(DomainEventMessage<?> message) {
    return (ConversationEvent) message.getPayload();
  }

  private static boolean deletesContent(ConversationEvent event) {
    return event instanceof ConversationEvent.PayloadsRedacted
        || event instanceof ConversationEvent.ConversationErased;
  }
}
