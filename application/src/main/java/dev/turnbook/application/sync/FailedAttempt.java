package dev.turnbook.application.sync;

import static com.google.common.collect.Comparators.max;
import static com.google.common.collect.Comparators.min;

import java.net.http.HttpHeaders;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;

/**
 * A delivery that was not taken.
 *
 * @param cause holds nothing of the answer but its status
 * @param retryAfter how long the receiver asked to be left alone
 * @param gone whether the receiver asked for no more messages
 */
public record FailedAttempt(String cause, Duration retryAfter, boolean gone) {
  /** When the next attempt is due for a receiver that is gone. */
  public static final Instant NEVER = Instant.ofEpochMilli(Long.MAX_VALUE);

  private static final Duration LONGEST_RETRY_AFTER = Duration.ofDays(1);

  static FailedAttempt because(String cause) {
    return new FailedAttempt(cause, Duration.ZERO, false);
  }

  static FailedAttempt answered(int status, HttpHeaders headers, Instant now) {
    return new FailedAttempt(
        "The receiver answered "
            + status
            + (status / 100 == 3 ? ", and redirects are not followed" : ""),
        headers.firstValue("Retry-After").map(value -> delay(value, now)).orElse(Duration.ZERO),
        status == 410);
  }

  /**
   * The time of the next attempt: after the sender's own pause, unless the receiver asked for more.
   */
  public Instant retryAt(Instant now, Duration pause) {
    return gone ? NEVER : now.plus(max(pause, min(retryAfter, LONGEST_RETRY_AFTER)));
  }

  private static Duration delay(String secondsOrDate, Instant now) {
    try {
      return secondsOrDate.matches("\\d{1,12}")
          ? Duration.ofSeconds(Long.parseLong(secondsOrDate))
          : Duration.between(
              now, DateTimeFormatter.RFC_1123_DATE_TIME.parse(secondsOrDate, Instant::from));
    } catch (DateTimeParseException e) {
      return Duration.ZERO;
    }
  }
}
