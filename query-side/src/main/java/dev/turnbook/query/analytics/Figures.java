package dev.turnbook.query.analytics;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.turnbook.reader.turn.Usage;
import org.jspecify.annotations.Nullable;

/**
 * The figures of a group, or of everything. A rate is null when there is nothing to divide by.
 *
 * @param unreadRate among the turns that have not expired
 * @param calls only in a group of a model or a tool
 */
record Figures(
    long conversations,
    long turns,
    long failedTurns,
    @Nullable Double failureRate,
    long unreadTurns,
    @Nullable Double unreadRate,
    long expiredTurns,
    @Nullable Latency latencyMs,
    Usage usage,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Calls calls) {
  record Latency(long p50, long p90, long p95, long p99) {}

  record Calls(
      long count, long failed, @Nullable Double failureRate, @Nullable Latency latencyMs) {}
}
