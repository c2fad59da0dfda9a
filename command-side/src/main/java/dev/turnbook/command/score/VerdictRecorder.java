package dev.turnbook.command.score;

import dev.turnbook.command.conversation.CommandOutcome;
import dev.turnbook.command.conversation.ConversationCommand;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.payload.PayloadKind;
import dev.turnbook.shared.payload.PayloadRef;
import dev.turnbook.shared.score.Score;
import java.util.function.BooleanSupplier;
import org.springframework.stereotype.Component;

/** Stores the scores that models give. */
@Component
public record VerdictRecorder(PostWriter writer) {
  /** Only a stored verdict changes anything. */
  public enum Result {
    STORED,
    /** The conversation has events after the expected version. */
    OVERTAKEN,
    /** The chat is erased or no conversation, or the writes alongside declined. */
    DROPPED
  }

  /** Rolls the transaction back. */
  private static final class NotStored extends RuntimeException {
    private static final long serialVersionUID = 1;
    private final Result result;

    NotStored(Result result) {
      super(null, null, false, false);
      this.result = result;
    }
  }

  /** Masks a verdict, and stores it as the event that follows {@code expectedVersion}. */
  public Result record(
      Caller caller, String id, Score verdict, long expectedVersion, BooleanSupplier alongside) {
    byte[] json = Json.OWN.writeValueAsBytes(verdict.masked(writer.mask(caller)));
    Result result;
    try {
      result = writer.writeQueue().write(() -> store(caller, id, json, expectedVersion, alongside));
    } catch (NotStored rolledBack) {
      result = rolledBack.result;
    }
    // Also delivers the commands that overtook it, if they still wait for Axon Server.
    writer.visibility().makeVisible(id);
    return result;
  }

  private Result store(
      Caller caller, String id, byte[] json, long expectedVersion, BooleanSupplier alongside) {
    if (!alongside.getAsBoolean()) {
      throw new NotStored(Result.DROPPED);
    }
    PayloadRef payload = writer.add(caller, id, PayloadKind.VERDICT, json);
    CommandOutcome outcome =
        writer
            .conversations()
            .sendAndWait(
                caller,
                id,
                envelope -> new ConversationCommand.RecordScore(envelope, payload, null));
    if (outcome.result() != CommandOutcome.Result.ACCEPTED) {
      throw new NotStored(Result.DROPPED);
    }
    if (outcome.version() != expectedVersion + 1) {
      throw new NotStored(Result.OVERTAKEN);
    }
    return Result.STORED;
  }
}
