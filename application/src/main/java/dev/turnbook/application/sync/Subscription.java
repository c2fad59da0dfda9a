package dev.turnbook.application.sync;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A receiver of webhooks, as its admin sees it.
 *
 * @param lagSeconds the age of the first change in the message that waits, or 0
 * @param failures attempts that have failed in a row
 */
record Subscription(
    String id,
    String url,
    Instant createdAt,
    String state,
    long lagSeconds,
    int failures,
    @Nullable String lastError,
    @Nullable Instant nextAttemptAt,
    @Nullable Instant lastDeliveredAt) {}
