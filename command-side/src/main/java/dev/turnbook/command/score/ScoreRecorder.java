package dev.turnbook.command.score;

import com.google.common.collect.ImmutableSet;
import dev.turnbook.command.conversation.ConversationCommand;
import dev.turnbook.command.http.body.JsonBody;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.payload.PayloadKind;
import dev.turnbook.shared.score.Score;
import dev.turnbook.shared.score.Target;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Posts and withdraws the caller's own scores. */
@Component
public record ScoreRecorder(PostWriter writer, ScoresInForce inForce) {

  /** Takes the JSON of a request, and masks its texts. */
  public CheckedPost check(Caller caller, String id, byte[] json) throws InterruptedException {
    JsonBody body = ScoreBody.parse(json);
    Score score = ScoreBody.read(body, writer.mask(caller));
    byte[] payload = writer.payload(caller, id, score, body);
    return () ->
        writer.post(
            caller,
            id,
            PayloadKind.SCORE,
            payload,
            (envelope, stored) ->
                new ConversationCommand.RecordScore(envelope, stored, score.traceId()));
  }

  /**
   * Returns the conversation's new version. The name may be given as it is shown, or as it was
   * posted before it was masked.
   */
  public long withdraw(Caller caller, String id, Score.Subject asked) throws InterruptedException {
    writer.requireChat(caller, id);
    for (String name : ImmutableSet.of(asked.name(), writer.mask(caller).apply(asked.name()))) {
      var subject = new Score.Subject(name, asked.target());
      Optional<Long> found = inForce.payloadOf(caller, id, subject);
      if (found.isPresent()) {
        return writer.withdraw(
            caller,
            id,
            found.get(),
            () -> noScore(caller, subject),
            (envelope, stored) ->
                new ConversationCommand.WithdrawScore(
                    envelope, stored, subject.target().traceId()));
      }
    }
    throw noScore(caller, asked);
  }

  private static Refusal noScore(Caller caller, Score.Subject subject) {
    Target target = subject.target();
    String ofPart = target.traceId() == null ? "that message" : "that turn or step";
    return Refusal.notFound(
        "%s has no score %s on %s. Only its author can withdraw a score, with the traceId, spanId, turnIndex and messageIndex that it was posted with"
            .formatted(
                Refusal.quote(caller.actor().name()),
                Refusal.quote(subject.name()),
                target.equals(Target.CONVERSATION) ? "the conversation as a whole" : ofPart));
  }
}
