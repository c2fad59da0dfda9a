package dev.turnbook.quality.judges;

import static java.util.Objects.requireNonNull;

import dev.turnbook.command.score.VerdictRecorder;
import dev.turnbook.query.history.log.EventLog;
import dev.turnbook.shared.event.ConversationEvent;
import dev.turnbook.shared.failure.Outage;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.score.Score;
import java.util.function.BooleanSupplier;
import org.springframework.stereotype.Component;

/** Posts a model's score of a conversation, unless what the model read has been deleted since. */
@Component
public record VerdictWriter(VerdictRecorder recorder, EventLog eventLog) {
  private static final int MAX_TRIES = 20;

  /**
   * Masks and stores a score from {@link Score#verdict}, in place of the caller's earlier one of
   * its name. Never call it within a transaction.
   *
   * @param alongside writes in the score's transaction, which it rolls back by returning false. It
   *     may be run again after a rollback.
   * @return false if nothing was stored: {@code alongside} said so, the chat is no conversation any
   *     more, or some of it was erased or expired after the score's {@code judgedVersion}
   */
  public boolean post(
      Caller caller, String conversation, Score verdict, BooleanSupplier alongside) {
    long judged = requireNonNull(verdict.judgedVersion());
    for (int tries = 0; tries < MAX_TRIES; tries++) {
      var later = eventLog.after(conversation, judged);
      if (later.stream()
          .flatMap(each -> EventLog.eventOf(each).stream())
          .anyMatch(VerdictWriter::deletes)) {
        return false;
      }
      VerdictRecorder.Result result =
          recorder.record(caller, conversation, verdict, judged + later.size(), alongside);
      if (result != VerdictRecorder.Result.OVERTAKEN) {
        return result == VerdictRecorder.Result.STORED;
      }
    }
    throw new Outage("The conversation changes too often to take a verdict");
  }

  private static boolean deletes(ConversationEvent event) {
    return event instanceof ConversationEvent.PayloadsRedacted
        || event instanceof ConversationEvent.ConversationErased;
  }
}
