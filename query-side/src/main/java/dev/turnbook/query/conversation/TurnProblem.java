package dev.turnbook.query.conversation;

import dev.turnbook.query.figures.facts.FailureCause;
import dev.turnbook.query.signals.Signal;
import dev.turnbook.query.signals.SignalKind;
import org.jspecify.annotations.Nullable;

/**
 * Something that went wrong in an entry of a conversation.
 *
 * @param cause absent for a difference, a failed turn whose error has expired, and a signal that no
 *     issue counts
 * @param words the start of the error or of the message that differs, or a signal's detail
 * @param signal present for the kind {@code SIGNAL}
 */
public record TurnProblem(
    Kind kind, @Nullable FailureCause cause, String words, @Nullable SignalKind signal) {
  TurnProblem(Kind kind, @Nullable FailureCause cause, String words) {
    this(kind, cause, words, null);
  }

  static TurnProblem of(Signal signal) {
    return new TurnProblem(
        Kind.SIGNAL,
        signal.countsInIssue() ? signal.cause() : null,
        signal.detail(),
        signal.kind());
  }

  /** Whether a signal adds nothing to the failure of its turn. */
  public static boolean isSaidByFailedTurn(SignalKind signal) {
    return signal == SignalKind.TOOL_ERROR || signal == SignalKind.NO_REPLY;
  }

  /** Whether this problem makes it needless to name a signal of the same entry. */
  boolean says(SignalKind other) {
    return switch (kind) {
      case FAILED_TURN -> isSaidByFailedTurn(other);
      case FAILED_STEP, TOOL_ERROR -> other == SignalKind.TOOL_ERROR;
      case SIGNAL, DIFFERS -> false;
    };
  }

  /** What went wrong, the gravest first. */
  public enum Kind {
    FAILED_TURN,
    FAILED_STEP,
    /** A tool's result in the transcript is an error, and no step shows it. */
    TOOL_ERROR,
    SIGNAL,
    DIFFERS
  }
}
