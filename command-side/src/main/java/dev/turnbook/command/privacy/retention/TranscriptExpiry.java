package dev.turnbook.command.privacy.retention;

import dev.turnbook.command.conversation.ConversationCommand;
import dev.turnbook.command.conversation.Conversations;
import dev.turnbook.command.storage.payload.ImportAges;
import dev.turnbook.command.storage.payload.PayloadStore;
import dev.turnbook.shared.event.ConversationEvent.PayloadsRedacted;
import dev.turnbook.shared.identity.Caller;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/**
 * Deletes imported messages, instructions and metadata, which are as old as the last import that
 * had them in force, and posted scores.
 */
@Component
record TranscriptExpiry(PayloadStore payloads, ImportAges ages, Conversations conversations) {
  private static final int BATCH = 200;

  /** Deletes one batch, and says whether there was one. */
  boolean expire(Caller caller, Instant importedBy) {
    Map<String, List<Long>> due = ages.importedBy(caller.workspace(), importedBy, BATCH);
    due.forEach(
        (conversation, ids) -> {
          payloads.delete(ids);
          conversations.send(
              caller,
              conversation,
              envelope ->
                  new ConversationCommand.RedactPayloads(
                      envelope, PayloadsRedacted.Reason.TRANSCRIPT_EXPIRED, ids, null, null));
        });
    return !due.isEmpty();
  }
}
