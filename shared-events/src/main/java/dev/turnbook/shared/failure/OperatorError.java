package dev.turnbook.shared.failure;

/** Something that the person at the command line must put right. The message says what. */
public final class OperatorError extends RuntimeException {
  public OperatorError(String message) {
    super(message);
  }

  public OperatorError(String message, Throwable cause) {
    super(message, cause);
  }
}
