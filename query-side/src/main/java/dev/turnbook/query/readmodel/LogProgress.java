package dev.turnbook.query.readmodel;

/**
 * A position in the log, with the id of the event there, by which a log that went back is known.
 */
public record LogProgress(long position, String eventId) {
  public static final LogProgress NONE = new LogProgress(0, "");
}
