package dev.turnbook.query.projection;

import dev.turnbook.query.figures.sums.FigureChanges;
import dev.turnbook.query.figures.sums.SumFolder;
import dev.turnbook.query.history.HistoryRecorder;
import dev.turnbook.query.history.log.EventLog;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.query.readmodel.SetAsideRows;
import dev.turnbook.query.readmodel.WorkspaceTotals;
import dev.turnbook.shared.event.ConversationEvent;
import dev.turnbook.shared.event.Stamp;
import dev.turnbook.shared.failure.Failures;
import dev.turnbook.shared.failure.SetAside;
import java.time.Clock;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.axonframework.eventhandling.DomainEventMessage;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Brings conversations in the read model up to date. It skips the events up to a header's version
 * and fetches any that are missing, so it can be given any events, any number of times.
 */
record Projector(ReadModel readModel, ChatReaders readers, EventLog eventLog, Clock clock) {
  private static final Logger log = LoggerFactory.getLogger(Projector.class);

  /** Projects a batch from the event log in one update. Throws only while a store is out. */
  void project(List<DomainEventMessage<?>> batch) {
    if (!batch.isEmpty()) {
      projectChats(batch);
      foldSums();
    }
  }

  /** Pending sums are still counted, so a failure here costs only time. */
  void foldSums() {
    Failures.attempt(() -> SumFolder.foldAll(readModel))
        .ifPresent(cause -> log.error("The figures' sums could not be folded: {}", cause));
  }

  private void projectChats(List<DomainEventMessage<?>> batch) {
    Map<String, List<DomainEventMessage<?>>> byConversation =
        batch.stream()
            .collect(
                Collectors.groupingBy(
                    DomainEventMessage::getAggregateIdentifier,
                    LinkedHashMap::new,
                    Collectors.toList()));
    if (Failures.attempt(() -> update(byConversation)).isEmpty()) {
      return;
    }
    // A payload may be gone, and then a later event of its conversation says why.
    byConversation.replaceAll((conversation, known) -> List.of());
    if (Failures.attempt(() -> update(byConversation)).isPresent()) {
      byConversation.keySet().forEach(this::catchUp);
    }
  }

  /** Projects all that the event log has of one conversation. Throws only while a store is out. */
  void catchUp(String conversation) {
    Failures.attempt(() -> update(Map.of(conversation, List.of())))
        .ifPresent(
            cause -> {
              var item =
                  new SetAside(SetAside.Stage.PROJECTION, conversation, clock.instant(), cause);
              readModel.update(rows -> rows.saveSetAside(item));
              log.error(
                  "Conversation {} could not be projected and was set aside; see GET /set-aside. Cause: {}",
                  conversation,
                  cause);
            });
  }

  private void update(Map<String, List<DomainEventMessage<?>>> byConversation) {
    readModel.update(
        rows -> {
          Map<String, WorkspaceTotals> changes = new HashMap<>();
          FigureChanges figures = new FigureChanges();
          byConversation.forEach(
              (conversation, known) -> {
                ChatHeader before = rows.header(conversation).orElse(null);
                List<? extends DomainEventMessage<?>> messages =
                    eventsAfter(rows, conversation, before == null ? 0 : before.version(), known);
                if (!messages.isEmpty()) {
                  HistoryRecorder.add(rows, messages);
                  List<ConversationEvent> events =
                      messages.stream()
                          .map(event -> (ConversationEvent) event.getPayload())
                          .toList();
                  Stamp last = events.get(events.size() - 1).stamp();
                  ChatHeader after =
                      ConversationUpdate.apply(rows, readers, figures, before, events, last);
                  changes.merge(
                      after.workspace(),
                      after.totals().minus(before == null ? WorkspaceTotals.ZERO : before.totals()),
                      WorkspaceTotals::plus);
                }
              });
          changes.forEach(rows::addToTotals);
          figures.save(rows);
        });
  }

  private List<? extends DomainEventMessage<?>> eventsAfter(
      SetAsideRows.Editor rows,
      String conversation,
      long version,
      List<DomainEventMessage<?>> known) {
    if (known.isEmpty() || known.get(0).getSequenceNumber() > version) {
      rows.removeSetAside(conversation);
      return eventLog.after(conversation, version);
    }
    return known.stream().filter(event -> event.getSequenceNumber() >= version).toList();
  }
}
