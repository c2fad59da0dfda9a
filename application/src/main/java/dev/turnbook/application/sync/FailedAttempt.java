package dev.turnbook.application.sync;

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
record FailedAttempt(String cause, Duration retryAfter, boolean gone) {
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
