package dev.turnbook.command.score;

import dev.turnbook.command.conversation.CommandOutcome;
import dev.turnbook.command.conversation.ConversationCommand;
import dev.turnbook.command.conversation.ConversationGateway;
import dev.turnbook.command.conversation.WriteVisibility;
import dev.turnbook.command.http.body.JsonBody;
import dev.turnbook.command.privacy.masking.Masker;
import dev.turnbook.command.privacy.masking.Masking;
import dev.turnbook.command.storage.locks.LogWriteQueue;
import dev.turnbook.command.storage.payload.ImportAges;
import dev.turnbook.command.storage.payload.PayloadStore;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.payload.PayloadKind;
import dev.turnbook.shared.payload.PayloadRef;
import dev.turnbook.shared.score.MessagePin;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.springframework.stereotype.Component;

/**
 * Stores and withdraws what scores and comments post. Like an import, each write bypasses the
 * inbox, shows in the next read, and returns the conversation's new version.
 */
@Component
public record PostWriter(
    ConversationGateway conversations,
    PayloadStore payloads,
    ImportAges ages,
    ScoresInForce inForce,
    LogWriteQueue writeQueue,
    WriteVisibility visibility,
    Masking masking) {

  UnaryOperator<String> mask(Caller caller) {
    Optional<Masker> masker = masking.of(caller.workspace());
    return text -> masker.map(rules -> rules.text(text)).orElse(text);
  }

  void requireChat(Caller caller, String id) {
    if (!conversations.exists(caller.workspace(), id)) {
      throw noConversation(id);
    }
  }

  /** The payload of a score or comment, pinned to the message that its request names, if any. */
  byte[] payload(Caller caller, String id, Record content, JsonBody request)
      throws InterruptedException {
    Integer index = Targets.of(request).messageIndex();
    Integer version = Targets.readVersion(request);
    requireChat(caller, id);
    return new MessagePin.Pinned<>(
            content, index == null ? null : inForce.pin(caller, id, index, version))
        .payload();
  }

  long post(
      Caller caller,
      String id,
      PayloadKind kind,
      byte[] json,
      BiFunction<ConversationCommand.Envelope, PayloadRef, ConversationCommand> command) {
    return write(caller, id, envelope -> command.apply(envelope, add(caller, id, kind, json)));
  }

  PayloadRef add(Caller caller, String id, PayloadKind kind, byte[] json) {
    PayloadRef payload = payloads.add(id, kind, json);
    ages.ageAsImported(caller.workspace(), payload);
    return payload;
  }

  /** {@code gone} is thrown if another request has withdrawn the payload first. */
  long withdraw(
      Caller caller,
      String id,
      long payload,
      Supplier<Refusal> gone,
      BiFunction<ConversationCommand.Envelope, PayloadRef, ConversationCommand> command) {
    return write(
        caller,
        id,
        envelope -> command.apply(envelope, payloads.markWithdrawn(payload).orElseThrow(gone)));
  }

  /** The command is made in the write transaction, so a refusal rolls back what it stored. */
  private long write(
      Caller caller,
      String id,
      Function<ConversationCommand.Envelope, ConversationCommand> command) {
    long version =
        writeQueue.write(
            () -> {
              CommandOutcome outcome = conversations.sendAndWait(caller, id, command);
              return switch (outcome.result()) {
                case ACCEPTED, CREATED -> outcome.version();
                case STALE -> throw noConversation(id);
                case ERASED ->
                    throw new Refusal(Refusal.Reason.ERASED, "The conversation was erased");
              };
            });
    visibility.makeVisible(id);
    return version;
  }

  private static Refusal noConversation(String id) {
    return Refusal.notFound(
        "No conversation has the id %s. To find one by its chat id, list with externalId"
            .formatted(Refusal.quote(id)));
  }
}
