package dev.turnbook.application.access.keys;

import dev.turnbook.query.paging.Paging;
import java.time.Instant;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A place in a list that is ordered by time of creation, then id. */
public record TimeCursor(long millis, String id) {
  private static final TimeCursor FIRST = new TimeCursor(Long.MIN_VALUE, "");

  private static final Pattern FORM = Pattern.compile("(\\d{1,18}) ([\\w-]+)");

  public static String of(Instant time, String id) {
    return time.toEpochMilli() + " " + id;
  }

  public boolean precedes(Instant time, String otherId) {
    return millis == time.toEpochMilli() ? id.compareTo(otherId) < 0 : millis < time.toEpochMilli();
  }

  /** The place that a request's page begins after. */
  public static TimeCursor after(Paging paging) {
    return paging.after().map(TimeCursor::parse).orElse(FIRST);
  }

  private static TimeCursor parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      throw Paging.badCursor();
    }
    return new TimeCursor(Long.parseLong(parts.group(1)), parts.group(2));
  }
}
