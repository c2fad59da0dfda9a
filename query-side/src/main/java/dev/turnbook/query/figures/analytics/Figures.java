package dev.turnbook.query.figures.analytics;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.turnbook.query.figures.sums.Counts;
import dev.turnbook.query.figures.sums.ScoreFigures;
import dev.turnbook.query.figures.sums.Sums;
import dev.turnbook.query.figures.tally.Tally;
import dev.turnbook.query.price.PricedUsage;
import dev.turnbook.query.price.Prices;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The figures of a group, or of everything. A rate is null when there is nothing to divide by.
 *
 * @param unreadRate among the turns that have not expired
 * @param toolCalls of any tool, in the group's turns
 * @param calls only in a group of a model or a tool: the calls of that one
 */
public record Figures(
    long conversations,
    long turns,
    long failedTurns,
    @Nullable Double failureRate,
    long toolCalls,
    long failedToolCalls,
    @Nullable Double toolFailureRate,
    long unreadTurns,
    @Nullable Double unreadRate,
    long expiredTurns,
    @Nullable Latency latencyMs,
    PricedUsage usage,
    Map<String, ScoreFigures> scores,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Calls calls) {

  /** Percentiles. */
  public record Latency(long p50, long p90, long p95, long p99) {
    static @Nullable Latency of(Counts millis) {
      return millis.isEmpty()
          ? null
          : new Latency(at(millis, 50), at(millis, 90), at(millis, 95), at(millis, 99));
    }

    private static long at(Counts millis, int percentile) {
      return millis.atRank((millis.total() * percentile + 99) / 100);
    }
  }

  /** The calls of a model or a tool. */
  public record Calls(
      long count, long failed, @Nullable Double failureRate, @Nullable Latency latencyMs) {}

  public static Figures of(Tally.Group group, Prices prices, boolean withCalls) {
    Sums sums = group.sums();
    long turns = sums.get(Sums.Count.TURNS);
    long failed = sums.get(Sums.Count.FAILED_TURNS);
    long toolCalls = sums.get(Sums.Count.TOOL_CALLS);
    long failedToolCalls = sums.get(Sums.Count.FAILED_TOOL_CALLS);
    long unread = sums.get(Sums.Count.UNREAD_TURNS);
    long expired = sums.get(Sums.Count.EXPIRED_TURNS);
    long calls = sums.get(Sums.Count.CALLS);
    long failedCalls = sums.get(Sums.Count.FAILED_CALLS);
    return new Figures(
        group.conversations(),
        turns,
        failed,
        rate(failed, turns),
        toolCalls,
        failedToolCalls,
        rate(failedToolCalls, toolCalls),
        unread,
        rate(unread, turns - expired),
        expired,
        Latency.of(sums.turnMillis()),
        sums.charges().pricedBy(prices),
        ScoreFigures.byName(sums.scores()),
        withCalls
            ? new Calls(calls, failedCalls, rate(failedCalls, calls), Latency.of(sums.callMillis()))
            : null);
  }

  private static @Nullable Double rate(long some, long all) {
    return all == 0 ? null : (double) some / all;
  }
}
