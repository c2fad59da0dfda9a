package dev.turnbook.quality.runs;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.turnbook.command.privacy.masking.Masking;
import dev.turnbook.command.storage.locks.LogWriteQueue;
import dev.turnbook.command.testtrace.marks.ReplayStore;
import dev.turnbook.command.testtrace.registration.TestRegistry;
import dev.turnbook.quality.suites.CaseDefinition;
import dev.turnbook.quality.suites.RecordedMessages;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Disclosing;
import dev.turnbook.shared.identity.Disclosure;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Tells a runner what to say to the agent. The first call registers the test. */
@Component
record TestMessages(
    ResultStore results,
    RunStore runs,
    TestRegistry registry,
    ReplayStore replays,
    RecordedMessages recorded,
    PersonaPlayer player,
    Masking masking,
    LogWriteQueue writeQueue) {
  /**
   * The next messages, each to be sent once the one before has its reply.
   *
   * @param more whether to ask again after the last reply
   * @param replayed the conversation whose words they are
   */
  record Next(List<String> messages, boolean more, @JsonIgnore @Nullable String replayed)
      implements Disclosing {
    private static final Next NOTHING = new Next(List.of(), false, null);

    @Override
    public void disclose(Disclosure disclosure) {
      if (replayed != null) {
        disclosure.conversation(replayed);
      }
    }
  }

  /** A problem on the server's side ends the test as an error, and there is then nothing to say. */
  Next next(Caller caller, String id, List<Exchange> soFar) throws InterruptedException {
    ResultStore.Stored result = results.require(caller.workspace(), id);
    if (soFar.stream().anyMatch(exchange -> exchange.reply() == null)) {
      throw Refusal.invalid("Every one of turns must have a reply");
    }
    CaseDefinition definition = result.testCase().definition();
    if (soFar.size() >= definition.mostMessages() || !begin(caller, result)) {
      return Next.NOTHING;
    }
    UnaryOperator<String> mask = masking.ofTexts(caller.workspace());
    List<Exchange> kept = soFar.stream().map(exchange -> exchange.kept(mask)).toList();
    try {
      if (soFar.isEmpty() || result.outline().state() == ResultState.WAITING) {
        register(caller, id);
      }
      if (definition.persona() != null) {
        return player
            .next(caller.workspace(), definition, kept)
            .map(
                message ->
                    new Next(List.of(message), soFar.size() + 1 < definition.mostMessages(), null))
            .orElse(Next.NOTHING);
      }
      List<String> all =
          definition.script() != null ? definition.script() : replay(caller, definition);
      return new Next(all.subList(soFar.size(), all.size()), false, definition.conversationId());
    } catch (TestProblem problem) {
      results.end(id, new ResultWords(kept, List.of(), problem.detail()));
      return Next.NOTHING;
    }
  }

  /**
   * Under the lock that an erasure takes, so the erasure finds the replay or the replay is gone.
   */
  private boolean begin(Caller caller, ResultStore.Stored result) {
    String replayed = result.testCase().definition().conversationId();
    return writeQueue.write(
        () -> {
          boolean isOpen = results.begin(caller.workspace(), result.id());
          if (isOpen && replayed != null) {
            replays.add(replayed, result.id());
          }
          runs.noteHeard(result.runId());
          return isOpen;
        });
  }

  private void register(Caller caller, String id) throws TestProblem {
    try {
      registry.register(caller, id);
    } catch (Refusal refusal) {
      throw lasting(refusal);
    }
  }

  private List<String> replay(Caller caller, CaseDefinition definition) throws TestProblem {
    try {
      return recorded.of(caller.workspace(), definition);
    } catch (Refusal refusal) {
      throw lasting(refusal);
    }
  }

  private static TestProblem lasting(Refusal refusal) {
    if (refusal.reason() == Refusal.Reason.UNAVAILABLE) {
      throw refusal;
    }
    return new TestProblem(refusal.detail() + '.');
  }
}
