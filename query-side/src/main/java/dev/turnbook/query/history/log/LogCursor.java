package dev.turnbook.query.history.log;

import dev.turnbook.query.paging.Paging;
import dev.turnbook.query.readmodel.LogProgress;
import dev.turnbook.shared.failure.Refusal;
import java.util.regex.Pattern;

/**
 * A place in the event log as a list's cursor. It names its event, so a log that went back refuses
 * it.
 */
public final class LogCursor {
  private static final Pattern CURSOR = Pattern.compile("(\\d{1,18}) ([\\w-]*)");

  private LogCursor() {}

  /** The place that a request's cursor names, or the start of the event log. */
  public static LogProgress read(Paging paging, EventLog eventLog) {
    LogProgress place =
        paging
            .after(CURSOR)
            .map(groups -> new LogProgress(Long.parseLong(groups.group(1)), groups.group(2)))
            .orElse(LogProgress.NONE);
    if (!eventLog.has(place)) {
      throw Refusal.invalid(
          "cursor names an event that the log does not have, as after a restore. Start again without one.");
    }
    return place;
  }

  public static String write(Paging paging, LogProgress place) {
    return paging.cursor(place.position() + " " + place.eventId());
  }
}
