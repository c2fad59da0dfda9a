package dev.turnbook.query.readmodel;

/** A position in the event log, with the id of its event, by which a restore is noticed. */
public record LogProgress(long position, String eventId) {
  public static final LogProgress NONE = new LogProgress(0, "");
}
