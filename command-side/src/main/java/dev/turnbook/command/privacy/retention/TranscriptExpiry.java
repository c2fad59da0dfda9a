package dev.turnbook.command.privacy.retention;

import dev.turnbook.command.storage.payload.DerivedContents;

import dev.turnbook.command.conversation.ConversationCommand;
import dev.turnbook.command.conversation.ConversationGateway;
import dev.turnbook.command.storage.payload.ImportAges;
import dev.turnbook.command.storage.payload.PayloadStore;
import dev.turnbook.shared.event.ConversationEvent.PayloadsRedacted;
import dev.turnbook.shared.identity.Caller;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/**
 * Deletes expired imports (messages, instructions and metadata), posted scores and comments. {@link
 * ImportAges} knows their ages.
 */
@Component
record TranscriptExpiry(
    PayloadStore payloads,
    DerivedContents derived,
    ImportAges ages,
    ConversationGateway conversations) {
  private static final int BATCH = 200;

  /** Deletes one batch, and returns whether anything was due. */
  boolean expire(Caller caller, Instant importedBy) {
    Map<String, List<Long>> due = ages.importedBy(caller.workspace(), importedBy, BATCH);
    due.forEach(
        (conversation, ids) -> {
          payloads.delete(ids);
          derived.delete(conversation);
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
