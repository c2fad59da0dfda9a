package dev.turnbook.quality.models;

import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A call of a model that gave nothing to use. Its words hold nothing of a conversation. */
public final class ModelFailure extends Exception {
  private static final long serialVersionUID = 1;

  /** What to do about it. */
  public enum Kind {
    /** A rate limit, a time-out or a fault of the server: any call may fail now, and work later. */
    PASSING,
    /** The key, the address or the model's name is wrong: every call fails until that is mended. */
    SET_UP,
    /** The provider or the model will not take this request. */
    REFUSED,
    /** The answer was cut off or is not what was asked for. Another try may give a better one. */
    BAD_ANSWER
  }

  private final Kind kind;
  private final transient ModelReply.@Nullable Tokens tokens;
  private final @Nullable Duration retryAfter;

  ModelFailure(
      Kind kind, String detail, ModelReply.@Nullable Tokens tokens, @Nullable Duration retryAfter) {
    super(detail, null, false, false);
    this.kind = kind;
    this.tokens = tokens;
    this.retryAfter = retryAfter;
  }

  public Kind kind() {
    return kind;
  }

  public String detail() {
    return String.valueOf(getMessage());
  }

  /** Empty where the provider may have billed a call whose answer never came. */
  public Optional<ModelReply.Tokens> tokens() {
    return Optional.ofNullable(tokens);
  }

  public Optional<Duration> retryAfter() {
    return Optional.ofNullable(retryAfter);
  }
}
