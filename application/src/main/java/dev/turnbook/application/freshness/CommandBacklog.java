package dev.turnbook.application.freshness;

/**
 * Commands that are committed and have not reached their aggregate. The defaults say: never any.
 */
public interface CommandBacklog {
  CommandBacklog NONE = new CommandBacklog() {};

  /** The number of the latest, or 0. */
  default long newest() {
    return 0;
  }

  /** How many wait, up to this number. */
  default long waitingThrough(long number) {
    return 0;
  }

  /** Delivers one conversation's commands now. */
  default void deliver(String conversation) {}
}
