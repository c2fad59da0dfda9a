package dev.turnbook.shared.failure;

/** A request that Turnbook turns down. The message is shown to the caller and names the cause. */
public final class Refusal extends RuntimeException {
  private static final int MAX_QUOTED = 60;

  /** The kinds of refusal, with the HTTP status of each. */
  public enum Reason {
    INVALID(400),
    NO_KEY(401),
    FORBIDDEN(403),
    NOT_FOUND(404),
    CONFLICT(409),
    ERASED(410),
    STALE(412),
    TOO_LARGE(413),
    UNSUPPORTED(415),
    PROVIDER(502),
    UNAVAILABLE(503);

    private final int status;

    Reason(int status) {
      this.status = status;
    }

    public int status() {
      return status;
    }
  }

  private final Reason reason;

  public Refusal(Reason reason, String detail) {
    super(detail, null, false, false);
    this.reason = reason;
  }

  public static Refusal invalid(String detail) {
    return new Refusal(Reason.INVALID, detail);
  }

  public static Refusal notFound(String detail) {
    return new Refusal(Reason.NOT_FOUND, detail);
  }

  public static Refusal unavailable(String detail) {
    return new Refusal(Reason.UNAVAILABLE, detail);
  }

  /** Quotes a caller's value for a refusal's message, and shortens a long one. */
  public static String quote(String value) {
    return value.codePointCount(0, value.length()) <= MAX_QUOTED
        ? '"' + value + '"'
        : '"' + value.substring(0, value.offsetByCodePoints(0, MAX_QUOTED)) + "…\"";
  }

  public Reason reason() {
    return reason;
  }

  public String detail() {
    return String.valueOf(getMessage());
  }
}
