package dev.turnbook.query.figures.analytics;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.turnbook.reader.turn.Usage;
import org.jspecify.annotations.Nullable;

/**
 * The figures of a group, or of everything. A rate is null when there is nothing to divide by.
 *
 * @param unreadRate among the turns that have not expired
 * @param calls only in a group of a model or a tool
 */
public record Figures(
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
  /** Percentiles. */
  public record Latency(long p50, long p90, long p95, long p99) {}

  /** The calls of a model or a tool. */
  public record Calls(
      long count, long failed, @Nullable Double failureRate, @Nullable Latency latencyMs) {}
}
