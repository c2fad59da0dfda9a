package dev.turnbook.command.provider.integration;

import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A call to a provider that failed. Its words hold nothing of the request or the answer's body. */
public final class ProviderFailure extends RuntimeException {
  private final int status;
  private final @Nullable Duration retryAfter;
  private final boolean unsent;

  /** For a failure that has no HTTP status. */
  public ProviderFailure(String detail) {
    this(detail, 0, null);
  }

  public ProviderFailure(String detail, int status, @Nullable Duration retryAfter) {
    this(detail, status, retryAfter, false);
  }

  private ProviderFailure(
      String detail, int status, @Nullable Duration retryAfter, boolean unsent) {
    super(detail, null, false, false);
    this.unsent = unsent;
    this.status = status;
    this.retryAfter = retryAfter;
  }

  static ProviderFailure unsent(String detail) {
    return new ProviderFailure(detail, 0, null, true);
  }

  /** Whether it is certain that the request never reached the provider. */
  public boolean isUnsent() {
    return unsent;
  }

  public String detail() {
    return String.valueOf(getMessage());
  }

  /** Zero when there was no answer. */
  public int status() {
    return status;
  }

  public Optional<Duration> retryAfter() {
    return Optional.ofNullable(retryAfter);
  }
}
