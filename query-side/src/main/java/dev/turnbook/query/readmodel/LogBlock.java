package dev.turnbook.query.readmodel;

/**
 * A run of positions in the event log in which a workspace has an event. The event log is shared,
 * so the feed reads these and passes over the rest.
 */
public record LogBlock(String workspace, long number) {
  private static final int POSITIONS = 512;

  public static LogBlock at(String workspace, long position) {
    return new LogBlock(workspace, (position - 1) / POSITIONS);
  }

  public long firstPosition() {
    return number * POSITIONS + 1;
  }

  public long lastPosition() {
    return (number + 1) * POSITIONS;
  }
}
