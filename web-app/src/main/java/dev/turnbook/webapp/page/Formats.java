package dev.turnbook.webapp.page;

import dev.turnbook.reader.turn.Usage;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Numbers and times as pages show them. */
public final class Formats {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("d MMM yyyy, HH:mm 'UTC'", Locale.ENGLISH)
          .withZone(ZoneOffset.UTC);

  private Formats() {}

  public static String time(Instant time) {
    return TIME.format(time);
  }

  public static String number(long number) {
    return String.format(Locale.ENGLISH, "%,d", number);
  }

  public static String count(long count, String noun) {
    return number(count) + ' ' + noun + (count == 1 ? "" : "s");
  }

  public static String duration(long millis) {
    if (millis < 1000) {
      return millis + " ms";
    }
    return millis < 60_000
        ? String.format(Locale.ENGLISH, "%.1f s", millis / 1000.0)
        : "%s min %s s".formatted(number(millis / 60_000), millis / 1000 % 60);
  }

  public static String tokens(Usage usage) {
    return number(usage.inputTokens() + usage.outputTokens());
  }
}
