package dev.turnbook.quality.issues;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What people decided about one cause. An issue's state and title are those of its first cause.
 *
 * @param resolvedAt a merged cause keeps this from the issue that it was before
 * @param mergedInto the issue's id; absent on its first cause
 */
record CauseDecision(
    String cause,
    IssueState state,
    @Nullable Instant resolvedAt,
    @Nullable String mergedInto,
    @Nullable OwnTitle title) {

  /** A title that a person gave. It may quote a chat. */
  record OwnTitle(String text, Instant givenAt) {}

  static CauseDecision none(String cause) {
    return new CauseDecision(cause, IssueState.OPEN, null, null, null);
  }

  boolean isNone() {
    return equals(none(cause));
  }

  /** Resolving again moves the time, which clears a regression. */
  CauseDecision withState(IssueState next, Instant now) {
    return new CauseDecision(
        cause, next, next == IssueState.RESOLVED ? now : null, mergedInto, title);
  }

  CauseDecision withoutTitle() {
    return new CauseDecision(cause, state, resolvedAt, mergedInto, null);
  }

  CauseDecision withTitle(String text, Instant now) {
    return title != null && title.text.equals(text)
        ? this
        : new CauseDecision(cause, state, resolvedAt, mergedInto, new OwnTitle(text, now));
  }
}
