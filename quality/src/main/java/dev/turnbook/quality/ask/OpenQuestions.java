package dev.turnbook.quality.ask;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Caller;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import org.springframework.stereotype.Component;

/**
 * The questions that this node is answering. Each holds a request's thread, so they are few. One
 * that is sent again meanwhile, as by a double click, shares the answer and costs nothing.
 */
@Component
final class OpenQuestions {
  private static final int MAX_PER_WORKSPACE = 4;
  private static final int MAX_PER_NODE = 16;

  record Key(Caller caller, String conversation, Question question) {}

  interface Answering {
    Answer answer() throws InterruptedException;
  }

  private final Multiset<String> waitingWorkspaces = HashMultiset.create();
  private final Map<Key, CompletableFuture<Answer>> answers = new ConcurrentHashMap<>();

  Answer answer(Key key, Answering answering) throws InterruptedException {
    String workspace = key.caller.workspace();
    enter(workspace);
    try {
      CompletableFuture<Answer> own = new CompletableFuture<>();
      CompletableFuture<Answer> earlier = answers.putIfAbsent(key, own);
      return earlier == null ? lead(key, own, answering) : follow(earlier);
    } finally {
      leave(workspace);
    }
  }

  private Answer lead(Key key, CompletableFuture<Answer> shared, Answering answering)
      throws InterruptedException {
    try {
      Answer answer = answering.answer();
      shared.complete(answer);
      return answer;
    } catch (Refusal refusal) {
      shared.completeExceptionally(refusal);
      throw refusal;
    } finally {
      answers.remove(key);
      shared.completeExceptionally(Refusal.unavailable("The question was not answered; ask again"));
    }
  }

  private static Answer follow(CompletableFuture<Answer> shared) throws InterruptedException {
    try {
      return shared.get();
    } catch (ExecutionException e) {
      throw (Refusal) requireNonNull(e.getCause());
    }
  }

  private synchronized void enter(String workspace) {
    if (waitingWorkspaces.count(workspace) >= MAX_PER_WORKSPACE) {
      throw Refusal.unavailable(
          "This workspace already waits for %d answers; ask again shortly"
              .formatted(MAX_PER_WORKSPACE));
    }
    if (waitingWorkspaces.size() >= MAX_PER_NODE) {
      throw Refusal.unavailable(
          "The server already waits for %d answers; ask again shortly".formatted(MAX_PER_NODE));
    }
    waitingWorkspaces.add(workspace);
  }

  private synchronized void leave(String workspace) {
    waitingWorkspaces.remove(workspace);
  }
}
