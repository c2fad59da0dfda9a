package dev.turnbook.command.score;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.command.conversation.ConversationCommand;
import dev.turnbook.command.http.body.JsonBody;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.payload.PayloadKind;
import dev.turnbook.shared.score.Comment;
import dev.turnbook.shared.score.Target;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Posts and withdraws the caller's own comments. */
@Component
public record CommentRecorder(PostWriter writer, ScoresInForce inForce) {
  private static final int MAX_COMMENTS = 500;

  /** Takes the JSON of a request, and masks its text. */
  public CheckedPost check(Caller caller, String id, byte[] json) throws InterruptedException {
    JsonBody body =
        JsonBody.parse(json, "text", "traceId", "turnIndex", "messageIndex", "readVersion");
    String text = writer.mask(caller).apply(ScoreBody.text(body, "text", ScoreBody.MAX_TEXT));
    Target target = Targets.of(body);
    var content = new Comment.Content(text, target.traceId(), turnIndex(caller, id, target));
    byte[] payload = writer.payload(caller, id, content, body);
    if (inForce.comments(caller, id).size() >= MAX_COMMENTS) {
      throw new Refusal(
          Refusal.Reason.CONFLICT,
          "A conversation takes at most %d comments. Withdraw one first".formatted(MAX_COMMENTS));
    }
    return () ->
        writer.post(
            caller,
            id,
            PayloadKind.COMMENT,
            payload,
            (envelope, stored) ->
                new ConversationCommand.RecordComment(envelope, stored, target.traceId()));
  }

  /** Returns the conversation's new version. */
  public long withdraw(Caller caller, String id, String commentId) throws InterruptedException {
    writer.requireChat(caller, id);
    Supplier<Refusal> none =
        () -> Refusal.notFound("This conversation has no comment " + Refusal.quote(commentId));
    Map.Entry<Long, Comment> found =
        inForce.comments(caller, id).entrySet().stream()
            .filter(each -> each.getValue().id().equals(commentId))
            .findAny()
            .orElseThrow(none);
    Comment comment = found.getValue();
    if (!comment.author().equals(caller.actor().name())) {
      throw new Refusal(
          Refusal.Reason.FORBIDDEN,
          "Only its author, %s, can withdraw this comment"
              .formatted(Refusal.quote(comment.author())));
    }
    return writer.withdraw(
        caller,
        id,
        found.getKey(),
        none,
        (envelope, stored) ->
            new ConversationCommand.WithdrawComment(envelope, stored, comment.traceId()));
  }

  /** A comment always names its turn's index, since its trace may gain more turns. */
  private @Nullable Integer turnIndex(Caller caller, String id, Target target)
      throws InterruptedException {
    String traceId = target.traceId();
    if (traceId == null) {
      return null;
    }
    writer.requireChat(caller, id);
    int turns = inForce.turnsOf(caller, id, traceId);
    if (turns == 0) {
      throw Refusal.invalid(
          "traceId must be that of a turn of this conversation, not " + Refusal.quote(traceId));
    }
    Integer index = target.turnIndex();
    if (index == null ? turns > 1 : index >= turns) {
      throw Refusal.invalid("turnIndex must be from 0 to %d for this trace".formatted(turns - 1));
    }
    return requireNonNullElse(index, 0);
  }
}
