package dev.turnbook.query.parameters;

import dev.turnbook.query.figures.facts.TimeRange;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.json.Times;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** Reads a period from two parameters, each a time or a plain date. */
public final class Periods {
  private static final String DATE = "\\d{4}-\\d\\d-\\d\\d";

  private static final int QUARTER_HOUR_SECONDS = 900;

  private Periods() {}

  /** The zone in which days begin: {@code timeZone}, else UTC. */
  public static ZoneId zone(RawParameters raw) {
    return raw.text("timeZone").map(Periods::zone).orElse(ZoneOffset.UTC);
  }

  public static TimeRange parse(RawParameters raw, String fromName, String toName) {
    ZoneId zone = zone(raw);
    Instant from = raw.text(fromName).map(text -> time(fromName, text, zone)).orElse(null);
    Instant to = raw.text(toName).map(text -> time(toName, text, zone)).orElse(null);
    if (from != null && to != null && !to.isAfter(from)) {
      throw Refusal.invalid(
          "%s must be later than %s. It is the first moment or day that is left out"
              .formatted(toName, fromName));
    }
    return TimeRange.of(from, to);
  }

  /** A plain date stands for the start of that day. */
  public static Instant time(String name, String text, ZoneId zone) {
    if (!text.matches(DATE)) {
      return Times.parseQuery(name, text);
    }
    try {
      return LocalDate.parse(text).atStartOfDay(zone).toInstant();
    } catch (DateTimeException e) {
      throw RawParameters.refusal(name, "a day that exists", text);
    }
  }

  /** A + that was not escaped arrives as a space. */
  private static ZoneId zone(String text) {
    try {
      ZoneId zone = ZoneId.of(text.replace(' ', '+'));
      if (zone.getRules().getOffset(Instant.ofEpochSecond(Integer.MAX_VALUE)).getTotalSeconds()
              % QUARTER_HOUR_SECONDS
          == 0) {
        return zone;
      }
    } catch (DateTimeException e) {
      // Refused below.
    }
    throw RawParameters.refusal("timeZone", "a time zone such as Europe/Paris", text);
  }
}
