package dev.turnbook.query.matching;

import dev.turnbook.reader.turn.Turn;
import dev.turnbook.shared.message.Message;
import org.jspecify.annotations.Nullable;

/** Fingerprints of a turn's user message and reply; 0 where it has none. */
public record Exchange(long user, long reply) {
  public static Exchange of(Turn turn) {
    return new Exchange(wording(turn.user()), wording(turn.reply()));
  }

  /** As turns are joined: the first user message and the last reply. */
  public Exchange followedBy(Exchange later) {
    return new Exchange(hasUser() ? user : later.user, later.hasReply() ? later.reply : reply);
  }

  boolean hasUser() {
    return user != Wording.NONE;
  }

  boolean hasReply() {
    return reply != Wording.NONE;
  }

  private static long wording(@Nullable Message message) {
    return message == null ? Wording.NONE : Wording.of(message.text());
  }
}
