package dev.turnbook.query.log;

import dev.turnbook.query.model.Progress;
import dev.turnbook.query.paging.Paging;
import dev.turnbook.shared.failure.Refusal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A place in the log as a list's cursor. It names its event, so a log that went back refuses it.
 */
public final class LogCursor {
  private static final Pattern CURSOR = Pattern.compile("(\\d{1,18}) ([\\w-]*)");

  private LogCursor() {}

  /** The place that a request's cursor names, or the start of the log. */
  public static Progress read(Paging paging, EventLog log) {
    return paging.after().map(cursor -> place(cursor, log)).orElse(Progress.NONE);
  }

  public static String write(Paging paging, Progress place) {
    return paging.cursor(place.position() + " " + place.eventId());
  }

  private static Progress place(String cursor, EventLog log) {
    Matcher parts = CURSOR.matcher(cursor);
    if (!parts.matches()) {
      throw Paging.badCursor();
    }
    Progress place = new Progress(Long.parseLong(parts.group(1)), parts.group(2));
    if (!log.has(place)) {
      throw Refusal.invalid(
          "cursor names an event that the log does not have, as after a restore. Start again without one.");
    }
    return place;
  }
}
