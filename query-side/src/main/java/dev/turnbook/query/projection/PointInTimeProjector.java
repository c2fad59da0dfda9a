package dev.turnbook.query.projection;

import dev.turnbook.query.figures.sums.FigureChanges;
import dev.turnbook.query.history.log.EventLog;
import dev.turnbook.query.readmodel.ChatRows;
import dev.turnbook.shared.event.ConversationEvent;
import dev.turnbook.shared.event.Stamp;
import dev.turnbook.shared.event.Transcript;
import dev.turnbook.shared.failure.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/** Projects a chat as it was, from the event log, leaving the read model alone. */
@Component
public record PointInTimeProjector(EventLog eventLog, ChatReaders readers) {

  /**
   * The rows after the chat's events up to the last that is {@code included}; empty when none is.
   * What has expired since is left out, and an erasure since is refused.
   */
  public Optional<ChatRows> of(String workspace, String conversation, Predicate<Stamp> included) {
    if (!conversation.matches("[0-9a-f]{32}")) {
      return Optional.empty();
    }
    List<ConversationEvent> all =
        eventLog.after(conversation, 0).stream()
            .map(event -> (ConversationEvent) event.getPayload())
            .filter(event -> event.stamp().workspace().equals(workspace))
            .toList();
    List<ConversationEvent> events =
        new ArrayList<>(all.stream().takeWhile(event -> included.test(event.stamp())).toList());
    List<ConversationEvent> later = all.subList(events.size(), all.size());
    if (later.stream().anyMatch(ConversationEvent.ConversationErased.class::isInstance)) {
      throw new Refusal(Refusal.Reason.ERASED, "The conversation was erased");
    }
    if (events.isEmpty()) {
      return Optional.empty();
    }
    Stamp last = events.get(events.size() - 1).stamp();
    later.stream()
        .filter(ConversationEvent.PayloadsRedacted.class::isInstance)
        .forEach(events::add);
    InMemoryChatRows rows = new InMemoryChatRows();
    ConversationUpdate.apply(rows, readers, new FigureChanges(), null, events, last);
    return Optional.of(rows);
  }

  /** What the last import up to a version left in force, expired since or not. */
  public Optional<Transcript> importedBy(String conversation, long version) {
    Transcript last = null;
    for (var message : eventLog.after(conversation, 0)) {
      if (message.getSequenceNumber() < version
          && message.getPayload() instanceof ConversationEvent.Import imported) {
        last = imported.transcript();
      }
    }
    return Optional.ofNullable(last);
  }
}
