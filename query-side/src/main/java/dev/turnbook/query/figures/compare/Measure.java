package dev.turnbook.query.figures.compare;

import dev.turnbook.query.figures.sums.Counts;
import dev.turnbook.query.figures.sums.ScoreSums;
import dev.turnbook.query.figures.sums.Sums;
import dev.turnbook.query.price.PricedUsage;
import dev.turnbook.query.price.Prices;
import dev.turnbook.reader.turn.Usage;
import java.math.BigDecimal;
import java.util.function.Function;

/**
 * Something that two groups are compared in.
 *
 * @param name its key in the API
 * @param ratio what one conversation's sums add to it
 */
public record Measure(String name, String title, Scale scale, Function<Sums, Ratio> ratio) {

  public static final String SCORE_PREFIX = "score.";

  public static final Measure FAILURE_RATE =
      rate("failureRate", "Failure rate", Sums.Count.FAILED_TURNS, Sums.Count.TURNS);
  public static final Measure TOOL_FAILURE_RATE =
      rate(
          "toolFailureRate",
          "Tool failure rate",
          Sums.Count.FAILED_TOOL_CALLS,
          Sums.Count.TOOL_CALLS);

  /** Only the groups of a model or a tool have calls of their own. */
  public static final Measure CALL_FAILURE_RATE =
      rate(
          "callFailureRate",
          "Failure rate of its own calls",
          Sums.Count.FAILED_CALLS,
          Sums.Count.CALLS);

  static final Measure LATENCY =
      new Measure("latencyMs", "Mean latency", Scale.MILLIS, sums -> ofMillis(sums.turnMillis()));
  static final Measure TOKENS =
      new Measure("tokensPerTurn", "Tokens per turn", Scale.COUNT, Measure::tokens);
  static final Measure COST =
      new Measure("costPerTurn", "Cost per turn", Scale.DOLLARS, Measure::cost);
  public static final Measure TURNS =
      new Measure("turnsPerConversation", "Turns per conversation", Scale.COUNT, Measure::turns);

  static Measure ofScore(String name) {
    return new Measure(
        SCORE_PREFIX + name,
        "Mean " + name,
        Scale.SCORE,
        sums -> {
          ScoreSums scores = sums.scores().get(name);
          return scores == null
              ? Ratio.NONE
              : new Ratio(
                  scores.weightedSum().doubleValue(),
                  scores.weightOfValued().doubleValue(),
                  (double) scores.valued());
        });
  }

  private static Measure rate(String name, String title, Sums.Count some, Sums.Count all) {
    return new Measure(
        name,
        title,
        Scale.RATE,
        sums -> new Ratio((double) sums.get(some), (double) sums.get(all)));
  }

  private static Ratio ofMillis(Counts durations) {
    long all = durations.total();
    double sum = 0;
    long counted = 0;
    while (counted < all) {
      long millis = durations.atRank(counted + 1);
      long upToHere = durations.totalBelow(millis + 1);
      sum += (double) millis * (upToHere - counted);
      counted = upToHere;
    }
    return new Ratio(sum, (double) all);
  }

  /** A conversation that reports no usage, such as a bare transcript, was not free. */
  private static Ratio tokens(Sums sums) {
    Usage usage = settledUsage(sums).usage();
    return usage.hasTokens()
        ? perTurn((double) (usage.inputTokens() + usage.outputTokens()), sums)
        : Ratio.NONE;
  }

  private static Ratio cost(Sums sums) {
    PricedUsage priced = settledUsage(sums);
    BigDecimal cost = priced.usage().cost();
    if (cost != null) {
      return perTurn(cost.doubleValue(), sums);
    }
    boolean isFree = priced.unpricedCalls() == 0 && priced.usage().hasTokens();
    return isFree ? perTurn(0, sums) : Ratio.NONE;
  }

  private static Ratio turns(Sums sums) {
    return sums.get(Sums.Count.NEW_CONVERSATIONS) == 0
        ? Ratio.NONE
        : new Ratio((double) sums.get(Sums.Count.TURNS), 1);
  }

  private static Ratio perTurn(double amount, Sums sums) {
    return new Ratio(amount, (double) sums.get(Sums.Count.TURNS));
  }

  /** A chat's facts come with their costs, so no prices are needed. */
  private static PricedUsage settledUsage(Sums sums) {
    return sums.charges().pricedBy(Prices.NONE);
  }
}
