package dev.turnbook.shared.failure;

/**
 * A store is unavailable, and the same work can succeed later. The message holds no user's text.
 */
public final class Outage extends RuntimeException {
  public Outage(String message) {
    super(message);
  }

  public Outage(String message, Throwable cause) {
    super(message, cause);
  }
}
