package dev.turnbook.command.score;

import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.score.Comment;
import dev.turnbook.shared.score.MessagePin;
import dev.turnbook.shared.score.Score;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Tells the write side which posted scores and comments are in force and what they can be given to,
 * which only the projection decides. Each method sees every write that has been answered, and
 * refuses an erased conversation.
 */
public interface ScoresInForce {
  /** The id of the payload of the caller's own score of a subject. */
  Optional<Long> payloadOf(Caller caller, String conversation, Score.Subject subject)
      throws InterruptedException;

  /** The conversation's comments, by the id of their payload. */
  Map<Long, Comment> comments(Caller caller, String conversation) throws InterruptedException;

  /** Refuses an index that the transcript lacks: today's, or that of a version if one is given. */
  MessagePin pin(Caller caller, String conversation, int messageIndex, @Nullable Integer version)
      throws InterruptedException;

  /** How many of the conversation's turns a trace has. */
  int turnsOf(Caller caller, String conversation, String traceId) throws InterruptedException;
}
