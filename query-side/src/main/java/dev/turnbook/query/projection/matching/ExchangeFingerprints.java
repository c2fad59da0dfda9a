package dev.turnbook.query.projection.matching;

import dev.turnbook.reader.turn.Turn;
import dev.turnbook.shared.message.Message;
import org.jspecify.annotations.Nullable;

/** Fingerprints of a turn's user message and reply; 0 where it has none. */
public record ExchangeFingerprints(long user, long reply) {
  public static ExchangeFingerprints of(Turn turn) {
    return new ExchangeFingerprints(wording(turn.user()), wording(turn.reply()));
  }

  /** The words of two fragments once joined: the first user message and the last reply. */
  public ExchangeFingerprints followedBy(ExchangeFingerprints later) {
    return new ExchangeFingerprints(
        hasUser() ? user : later.user, later.hasReply() ? later.reply : reply);
  }

  boolean hasUser() {
    return user != TextFingerprint.NONE;
  }

  boolean hasReply() {
    return reply != TextFingerprint.NONE;
  }

  private static long wording(@Nullable Message message) {
    return message == null ? TextFingerprint.NONE : TextFingerprint.of(message.text());
  }
}
