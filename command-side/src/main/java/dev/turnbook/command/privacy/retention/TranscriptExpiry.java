package dev.turnbook.command.privacy.retention;

import dev.turnbook.command.conversation.ConversationCommand;
import dev.turnbook.command.conversation.ConversationGateway;
import dev.turnbook.command.conversation.VerdictExpiry;
import dev.turnbook.command.storage.payload.DerivedContents;
import dev.turnbook.command.storage.payload.ImportAges;
import dev.turnbook.command.storage.payload.PayloadStore;
import dev.turnbook.shared.event.ConversationEvent.PayloadsRedacted;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.payload.PayloadKind;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/**
 * Deletes expired imports (messages, instructions and metadata), posted scores and comments. {@link
 * ImportAges} knows their ages.
 */
@Component
record TranscriptExpiry(
    PayloadStore payloads,
    DerivedContents derived,
    VerdictExpiry verdicts,
    ImportAges ages,
    ConversationGateway conversations) {
  private static final int BATCH = 200;

  /** Deletes one batch, and returns whether anything was due. */
  boolean expire(Caller caller, Instant importedBy) {
    Map<String, List<Long>> due = ages.importedBy(caller.workspace(), importedBy, BATCH);
    due.forEach(
        (conversation, ids) -> {
          boolean wordsGo =
              Stream.of(PayloadKind.MESSAGES, PayloadKind.INSTRUCTIONS)
                  .anyMatch(kind -> !Collections.disjoint(ids, payloads.idsOf(conversation, kind)));
          payloads.delete(ids);
          derived.delete(conversation);
          conversations.send(
              caller,
              conversation,
              envelope ->
                  new ConversationCommand.RedactPayloads(
                      envelope, PayloadsRedacted.Reason.TRANSCRIPT_EXPIRED, ids, null, null));
          if (wordsGo) {
            verdicts.expire(caller, conversation);
          }
        });
    return !due.isEmpty();
  }
}
