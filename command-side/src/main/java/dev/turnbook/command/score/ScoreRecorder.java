package dev.turnbook.command.score;

import dev.turnbook.command.conversation.CommandOutcome;
import dev.turnbook.command.conversation.ConversationCommand;
import dev.turnbook.command.conversation.ConversationGateway;
import dev.turnbook.command.conversation.WriteVisibility;
import dev.turnbook.command.storage.locks.LogWriteQueue;
import dev.turnbook.command.storage.payload.ImportAges;
import dev.turnbook.command.storage.payload.PayloadStore;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.payload.PayloadKind;
import dev.turnbook.shared.payload.PayloadRef;
import dev.turnbook.shared.score.Score;
import org.springframework.stereotype.Component;

/**
 * Stores a posted score and sends its command. Like an import, it bypasses the inbox and shows in
 * the next read.
 */
@Component
record ScoreRecorder(
    ConversationGateway conversations,
    PayloadStore payloads,
    ImportAges ages,
    LogWriteQueue writeQueue,
    WriteVisibility visibility) {

  /** Returns the conversation's new version. */
  long record(Caller caller, String id, Score score) {
    if (!conversations.exists(caller.workspace(), id)) {
      throw notFound(id);
    }
    long version = writeQueue.write(() -> write(caller, id, score));
    visibility.makeVisible(id);
    return version;
  }

  /** Runs in the write transaction, so a refusal rolls the payload back. */
  private long write(Caller caller, String id, Score score) {
    PayloadRef payload = payloads.add(id, PayloadKind.SCORE, Json.OWN.writeValueAsBytes(score));
    ages.ageAsImported(caller.workspace(), payload);
    CommandOutcome outcome =
        conversations.sendAndWait(
            caller,
            id,
            envelope -> new ConversationCommand.RecordScore(envelope, payload, score.traceId()));
    return switch (outcome.result()) {
      case ACCEPTED, CREATED -> outcome.version();
      case STALE -> throw notFound(id);
      case ERASED -> throw new Refusal(Refusal.Reason.ERASED, "The conversation was erased");
    };
  }

  private static Refusal notFound(String id) {
    return Refusal.notFound(
        "No conversation has the id %s. To find one by its chat id, list with externalId"
            .formatted(Refusal.quote(id)));
  }
}
