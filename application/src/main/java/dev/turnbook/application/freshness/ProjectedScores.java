package dev.turnbook.application.freshness;

import dev.turnbook.command.score.ScoresInForce;
import dev.turnbook.query.conversation.WindowReader;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.ChatScores;
import dev.turnbook.query.readmodel.HeaderRows;
import dev.turnbook.query.readmodel.PostedComment;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.score.Comment;
import dev.turnbook.shared.score.MessagePin;
import dev.turnbook.shared.score.Score;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Finds posted scores, comments and their targets, once the read model shows every answered write.
 */
@Component
record ProjectedScores(ReadModel readModel, WindowReader windows, Freshness freshness)
    implements ScoresInForce {
  @Override
  public Optional<Long> payloadOf(Caller caller, String conversation, Score.Subject subject)
      throws InterruptedException {
    freshness.awaitShownWrites();
    return readModel.read(
        rows ->
            ChatScores.of(header(caller, conversation, rows), rows).posted().stream()
                .filter(posted -> posted.score().isOf(caller.actor().name(), subject))
                .map(ChatScores.Posted::payload)
                .findAny());
  }

  @Override
  public Map<Long, Comment> comments(Caller caller, String conversation)
      throws InterruptedException {
    freshness.awaitShownWrites();
    return readModel.read(
        rows ->
            ChatScores.of(header(caller, conversation, rows), rows)
                .readComments(conversation, rows)
                .stream()
                .collect(Collectors.toMap(PostedComment::payload, PostedComment::comment)));
  }

  @Override
  public MessagePin pin(Caller caller, String conversation, int index, @Nullable Integer version)
      throws InterruptedException {
    freshness.awaitShownWrites();
    return windows.pin(caller.workspace(), conversation, index, version);
  }

  @Override
  public int turnsOf(Caller caller, String conversation, String traceId)
      throws InterruptedException {
    freshness.awaitShownWrites();
    return readModel.read(
        rows ->
            Optional.ofNullable(header(caller, conversation, rows))
                .flatMap(header -> rows.trace(conversation, traceId))
                .map(trace -> trace.turns().size())
                .orElse(0));
  }

  private static @Nullable ChatHeader header(Caller caller, String conversation, HeaderRows rows) {
    ChatHeader header = rows.headerIn(caller.workspace(), conversation).orElse(null);
    if (header != null && header.erased()) {
      throw new Refusal(Refusal.Reason.ERASED, "The conversation was erased");
    }
    return header;
  }
}
