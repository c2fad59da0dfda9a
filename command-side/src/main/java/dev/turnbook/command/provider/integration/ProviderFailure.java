package dev.turnbook.command.provider.integration;

import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A call to a provider that failed. Its words hold nothing of the request or the answer's body. */
public final class ProviderFailure extends RuntimeException {
  private final int status;
  private final @Nullable Duration retryAfter;

  /** For a failure that has no HTTP status. */
  public ProviderFailure(String detail) {
    this(detail, 0, null);
  }

  public ProviderFailure(String detail, int status, @Nullable Duration retryAfter) {
    super(detail, null, false, false);
    this.status = status;
    this.retryAfter = retryAfter;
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
