package dev.turnbook.command.transcript;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.turnbook.command.conversation.ChatName;
import dev.turnbook.command.conversation.CommandOutcome;
import dev.turnbook.command.conversation.ConversationCommand.ImportTranscript;
import dev.turnbook.command.conversation.ConversationGateway;
import dev.turnbook.command.conversation.Precondition;
import dev.turnbook.command.conversation.WriteVisibility;
import dev.turnbook.command.privacy.masking.Masking;
import dev.turnbook.command.privacy.subject.SubjectIndex;
import dev.turnbook.command.provider.pull.PullSchedule;
import dev.turnbook.command.storage.locks.LogWriteQueue;
import dev.turnbook.command.storage.payload.ImportAges;
import dev.turnbook.command.storage.payload.PayloadStore;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.payload.PayloadKind;
import dev.turnbook.shared.payload.PayloadRef;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Stores an import's payloads and sends its command. Imports bypass the inbox, so no backlog of
 * spans holds them up.
 */
@Component
public record TranscriptImporter(
    ConversationGateway conversations,
    PayloadStore payloads,
    ImportAges ages,
    LogWriteQueue writeQueue,
    WriteVisibility visibility,
    SubjectIndex subjects,
    PullSchedule pulls,
    Masking masking) {

  /** The API answers with the id and the version. */
  public record Receipt(
      String id, long version, @JsonIgnore boolean created, @JsonIgnore String externalId) {}

  public Receipt importTranscript(Caller caller, byte[] json, Precondition precondition) {
    TranscriptImport sent = TranscriptImport.parse(json);
    TranscriptImport transcript = masking.of(caller.workspace()).map(sent::masked).orElse(sent);
    Receipt receipt = writeQueue.write(() -> write(caller, transcript, precondition));
    visibility.makeVisible(receipt.id);
    return receipt;
  }

  /** Runs in the write transaction, so a refusal rolls the payloads back. */
  private Receipt write(Caller caller, TranscriptImport transcript, Precondition precondition) {

    ChatName name = ChatName.chat(transcript.externalId());
    if (conversations.erasedId(caller, name).isPresent()) {
      throw erased();
    }
    String id = conversations.open(caller, name);
    PayloadRef messages =
        payloads.addIfChanged(caller.workspace(), id, PayloadKind.MESSAGES, transcript.messages());
    PayloadRef instructions = addInstructions(caller, id, transcript.instructions());
    byte[] metadataJson =
        transcript
            .labels()
            .addTo(transcript.metadata(), () -> payloads.latest(id, PayloadKind.METADATA));
    PayloadRef metadata =
        metadataJson == null
            ? null
            : payloads.addIfChanged(caller.workspace(), id, PayloadKind.METADATA, metadataJson);
    if (metadataJson != null) {
      subjects.addOfMetadata(caller.workspace(), id, metadataJson);
    }
    // Erasure must also find the chat by a top-level user id that the metadata overrules.
    subjects.addOfMetadata(caller.workspace(), id, transcript.labels().json());
    ages.noteImport(caller.workspace(), id);
    pulls.plan(caller.workspace(), id);
    CommandOutcome outcome =
        conversations.sendAndWait(
            caller,
            id,
            envelope ->
                new ImportTranscript(
                    envelope,
                    messages,
                    instructions,
                    metadata,
                    transcript.startedAt(),
                    precondition));
    return switch (outcome.result()) {
      case CREATED -> new Receipt(id, outcome.version(), true, transcript.externalId());
      case ACCEPTED -> new Receipt(id, outcome.version(), false, transcript.externalId());
      case STALE ->
          throw new Refusal(
              Refusal.Reason.STALE,
              "If-Match does not hold: another import came after that version, or the conversation has no such version");
      case ERASED -> throw erased();
    };
  }

  private @Nullable PayloadRef addInstructions(Caller caller, String id, byte @Nullable [] json) {
    if (json == null) {
      return null;
    }
    PayloadRef added =
        payloads.addIfChanged(caller.workspace(), id, PayloadKind.INSTRUCTIONS, json);
    ages.ageAsImported(caller.workspace(), added);
    return added;
  }

  private static Refusal erased() {
    return new Refusal(Refusal.Reason.ERASED, "The conversation with this externalId was erased");
  }
}
