package dev.turnbook.command.registration;

import static java.util.Objects.requireNonNull;

import dev.turnbook.command.conversation.ChatName;
import dev.turnbook.command.conversation.Conversations;
import dev.turnbook.command.conversation.WriteVisibility;
import dev.turnbook.command.locks.WriteLocks;
import dev.turnbook.command.marks.ChatMarks;
import dev.turnbook.command.merge.TraceMerger;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Caller;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionOperations;

/** Starts and ends tests. */
@Component
class TestRegistry {
  private final ChatMarks marks;
  private final TraceMerger traces;
  private final WriteLocks locks;
  private final Conversations conversations;
  private final TransactionOperations transactions;
  private final WriteVisibility visibility;

  TestRegistry(
      ChatMarks marks,
      TraceMerger traces,
      Conversations conversations,
      TransactionOperations transactions,
      WriteVisibility visibility,
      WriteLocks locks) {
    this.locks = locks;
    this.marks = marks;
    this.traces = traces;
    this.conversations = conversations;
    this.transactions = transactions;
    this.visibility = visibility;
  }

  /** Makes the chat with this id a test of the same id. */
  void register(Caller caller, String id) {
    write(
        () -> {
          String chat = conversations.open(caller, ChatName.chat(id));
          marks.add(caller, ChatMarks.REGISTRATION, Map.of(chat, Set.of(id)));
          return Set.of(chat);
        });
  }

  void lift(Caller caller, String id) {
    write(
        () -> {
          locks.stopMerging();
          locks.lockLog();
          Map<String, List<String>> sources = marks.sources(caller.workspace(), id);
          if (sources.isEmpty()) {
            throw Refusal.notFound("No test has the id " + Refusal.quote(id));
          }
          marks.liftForGood(caller.workspace(), id);
          marks.unregister(caller, id);
          sources.keySet().stream()
              .filter(source -> !source.equals(ChatMarks.REGISTRATION))
              .forEach(traceId -> traces.reconsider(caller, traceId));
          return sources.values().stream().flatMap(List::stream).collect(Collectors.toSet());
        });
  }

  private void write(Supplier<Set<String>> changeConversations) {
    requireNonNull(transactions.execute(status -> changeConversations.get()))
        .forEach(visibility::show);
  }
}
