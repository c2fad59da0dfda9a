package dev.turnbook.command.privacy.erasure;

import dev.turnbook.command.conversation.ChatName;
import dev.turnbook.command.conversation.KeyedIds;
import dev.turnbook.command.storage.locks.LogWriteQueue;
import dev.turnbook.command.storage.payload.PayloadStore;
import dev.turnbook.command.testtrace.marks.ReplayStore;
import dev.turnbook.command.testtrace.marks.TestMarkStore;
import dev.turnbook.shared.payload.PayloadKind;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Finds the chats of the tests that replayed conversations, since their traces hold the words. */
@Component
public record ReplayChats(
    ReplayStore replays,
    TestMarkStore marks,
    PayloadStore payloads,
    KeyedIds ids,
    LogWriteQueue writeQueue) {
  /** The conversations and their replays' chats, in the order of their ids. */
  List<String> including(String workspace, List<String> conversations) {
    Set<String> found = new TreeSet<>();
    Deque<String> waiting = new ArrayDeque<>(conversations);
    while (!waiting.isEmpty()) {
      String chat = waiting.remove();
      // A replay that became a conversation may have been replayed in turn.
      if (found.add(chat)) {
        replays.testsOf(chat).forEach(test -> waiting.addAll(chatsOf(workspace, test)));
      }
    }
    return List.copyOf(found);
  }

  /** Call it once the conversations and their replays' chats are all erased. */
  void forget(Collection<String> conversations) {
    conversations.stream()
        .filter(conversation -> !replays.testsOf(conversation).isEmpty())
        .forEach(
            conversation ->
                writeQueue.write(
                    () -> {
                      replays.forget(conversation);
                      return conversation;
                    }));
  }

  /**
   * The two chats of the test's own name count even if nothing has come, so that late spans are
   * blocked. Another chat with a transcript is someone's conversation, whatever marks it has.
   */
  private List<String> chatsOf(String workspace, String test) {
    return Stream.concat(
            Stream.of(ChatName.chat(test), ChatName.test(test))
                .map(name -> ids.of(workspace, name)),
            marks.chatsEverIn(workspace, test).stream()
                .filter(chat -> payloads.idsOf(chat, PayloadKind.MESSAGES).isEmpty()))
        .toList();
  }
}
