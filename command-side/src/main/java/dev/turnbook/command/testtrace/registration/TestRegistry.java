package dev.turnbook.command.testtrace.registration;

import dev.turnbook.command.conversation.ChatName;
import dev.turnbook.command.conversation.ConversationGateway;
import dev.turnbook.command.conversation.WriteVisibility;
import dev.turnbook.command.ingest.merge.TraceMerger;
import dev.turnbook.command.storage.locks.LogWriteQueue;
import dev.turnbook.command.testtrace.marks.TestMarkStore;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Caller;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Registers chats as tests, and lifts tests. */
@Component
public record TestRegistry(
    TestMarkStore marks,
    TraceMerger traces,
    ConversationGateway conversations,
    LogWriteQueue writeQueue,
    WriteVisibility visibility) {

  /** Marks the chat with this external id as a test with the same id. */
  public void register(Caller caller, String id) {
    visibility.makeVisible(
        writeQueue.write(
            () -> {
              if (conversations.erasedId(caller, ChatName.chat(id)).isPresent()) {
                throw new Refusal(Refusal.Reason.ERASED, "The chat with this id was erased");
              }
              String chat = conversations.open(caller, ChatName.chat(id));
              marks.add(caller, TestMarkStore.REGISTRATION, Map.of(chat, Set.of(id)));
              return chat;
            }));
  }

  void lift(Caller caller, String id) {
    writeQueue.writeAlone(() -> liftFromChats(caller, id)).forEach(visibility::makeVisible);
  }

  private Set<String> liftFromChats(Caller caller, String id) {
    Map<String, List<String>> sources = marks.sources(caller.workspace(), id);
    if (sources.isEmpty()) {
      throw Refusal.notFound("No test has the id " + Refusal.quote(id));
    }
    marks.liftForGood(caller.workspace(), id);

    sources.keySet().stream()
        .filter(source -> !source.equals(TestMarkStore.REGISTRATION))
        .forEach(traceId -> traces.reconsider(caller, traceId));
    marks.removeAll(caller, id);
    return sources.values().stream().flatMap(List::stream).collect(Collectors.toSet());
  }
}
