package dev.turnbook.command.conversation;

import dev.turnbook.command.storage.payload.ImportAges;
import dev.turnbook.command.storage.payload.PayloadReader;
import dev.turnbook.command.storage.payload.PayloadStore;
import dev.turnbook.shared.event.ConversationEvent.PayloadsRedacted;
import dev.turnbook.shared.failure.Failures;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.payload.PayloadKind;
import dev.turnbook.shared.payload.PayloadRef;
import dev.turnbook.shared.score.Score;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/**
 * Takes what models wrote or quoted out of a conversation's verdicts, when some of its words go.
 */
@Component
public record VerdictExpiry(
    PayloadStore payloads,
    PayloadReader reader,
    ImportAges ages,
    ConversationGateway conversations) {
  /** A verdict keeps its value and label, unless the label is the model's own, as a topic is. */
  public void expire(Caller caller, String conversation) {
    for (long verdict : payloads.idsOf(conversation, PayloadKind.VERDICT)) {
      PayloadRef rest =
          withoutWords(verdict)
              .map(json -> payloads.add(conversation, PayloadKind.SCORE, json))
              .orElse(null);
      if (rest != null) {
        ages.handOn(verdict, rest);
      }
      payloads.delete(List.of(verdict));
      conversations.send(
          caller,
          conversation,
          envelope ->
              new ConversationCommand.RedactPayloads(
                  envelope,
                  PayloadsRedacted.Reason.EVIDENCE_EXPIRED,
                  List.of(verdict),
                  null,
                  rest));
    }
  }

  /** Empty also for a damaged payload, which must not hold the expiry up. */
  private Optional<byte[]> withoutWords(long verdict) {
    List<Score> read = new ArrayList<>();
    Failures.attempt(() -> read.add(Json.OWN.readValue(reader.read(verdict), Score.class)));
    return read.stream()
        .filter(Score::hasFixedLabel)
        .map(score -> Json.OWN.writeValueAsBytes(score.withoutWords()))
        .findAny();
  }
}
