package dev.turnbook.application.alerts;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A stored rule, with what has become of it.
 *
 * @param receiver the scheme and host of its URL
 * @param since when it came into its state
 * @param reading of the last look that succeeded
 * @param checkError why the looks since then have failed
 */
public record AlertRule(
    String id,
    String workspace,
    String name,
    Condition condition,
    MessageFormat format,
    String receiver,
    String sealedUrl,
    Instant createdAt,
    AlertState state,
    Instant since,
    @Nullable Reading reading,
    @Nullable String checkError,
    Delivery delivery) {

  /**
   * How the rule's messages fare.
   *
   * @param waiting messages that the receiver has not taken yet
   * @param dropped messages that were given up because too many waited
   * @param failures attempts that have failed in a row
   * @param nextAttemptAt absent unless an attempt has failed and another is planned
   */
  public record Delivery(
      int waiting,
      long dropped,
      int failures,
      @Nullable String lastError,
      @Nullable Instant nextAttemptAt,
      @Nullable Instant lastDeliveredAt) {}
}
