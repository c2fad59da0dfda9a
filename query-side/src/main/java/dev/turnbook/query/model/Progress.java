package dev.turnbook.query.model;

/**
 * A position in the log, with the id of the event there, by which a log that went back is known.
 */
public record Progress(long position, String eventId) {
  public static final Progress NONE = new Progress(0, "");
}
