package dev.turnbook.quality.runs;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.math.IntMath;
import com.google.common.math.Quantiles;
import dev.turnbook.query.price.PricedUsage;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the tests cost and took, of those that were played to their end.
 *
 * @param traced how many of them have traces, from which the usage comes
 * @param latencyP50Ms of the agent's replies, as the runner timed them
 */
public record RunFigures(
    int tests,
    int traced,
    PricedUsage usage,
    @Nullable Integer latencyP50Ms,
    @Nullable Integer latencyP95Ms) {
  /** One played test. */
  record Measured(@Nullable PricedUsage usage, List<Integer> latencies) {}

  static RunFigures of(List<Measured> tests) {
    List<PricedUsage> usages =
        tests.stream().flatMap(test -> Stream.ofNullable(test.usage)).toList();
    List<Integer> latencies =
        tests.stream().flatMap(test -> test.latencies.stream()).sorted().toList();
    return new RunFigures(
        tests.size(),
        usages.size(),
        usages.stream().reduce(PricedUsage.NONE, PricedUsage::plus),
        latencies.isEmpty() ? null : (int) Math.round(Quantiles.median().compute(latencies)),
        nearestRank(latencies, 95));
  }

  /** The mean of the traced tests, so that runs with other numbers of trials compare. */
  @JsonProperty
  public @Nullable BigDecimal costPerTest() {
    BigDecimal cost = usage.usage().cost();
    return cost == null ? null : cost.divide(BigDecimal.valueOf(traced), MathContext.DECIMAL32);
  }

  @JsonProperty
  public @Nullable Long tokensPerTest() {
    return usage.usage().hasTokens()
        ? (usage.usage().inputTokens() + usage.usage().outputTokens()) / traced
        : null;
  }

  private static @Nullable Integer nearestRank(List<Integer> sorted, int percent) {
    return sorted.isEmpty()
        ? null
        : sorted.get(IntMath.divide(sorted.size() * percent, 100, RoundingMode.CEILING) - 1);
  }
}
