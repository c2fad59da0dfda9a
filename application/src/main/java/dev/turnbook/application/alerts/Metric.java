package dev.turnbook.application.alerts;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.turnbook.application.access.keys.DisplayName;
import dev.turnbook.query.figures.analytics.Figures;
import dev.turnbook.query.figures.sums.ScoreFigures;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.query.price.PricedUsage;
import dev.turnbook.shared.failure.Refusal;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The figure that a rule watches.
 *
 * @param score the score's name; empty for the other kinds
 */
public record Metric(Kind kind, String score) {
  private static final int MAX_SCORE_NAME = 200;
  private static final MathContext SHOWN_DIGITS = new MathContext(4);

  /** Each has its name in the API, which a score's own name follows. */
  public enum Kind {
    FAILURE_RATE("failureRate"),
    TOOL_FAILURE_RATE("toolFailureRate"),
    LATENCY_P95("latencyP95"),
    COST("cost"),
    TURNS("turns"),
    REGRESSED_ISSUES("regressedIssues"),
    SCORE("score.");

    private final String field;

    Kind(String field) {
      this.field = field;
    }
  }

  static Metric parse(String text) {
    if (text.startsWith(Kind.SCORE.field)) {
      String score = text.substring(Kind.SCORE.field.length());
      if (score.isBlank() || score.length() > MAX_SCORE_NAME || DisplayName.hasUnseen(score)) {
        throw Refusal.invalid(
            "metric needs a score's name of 1 to %d visible characters".formatted(MAX_SCORE_NAME));
      }
      return new Metric(Kind.SCORE, score);
    }
    return Stream.of(Kind.values())
        .filter(kind -> kind.field.equals(text))
        .findFirst()
        .map(kind -> new Metric(kind, ""))
        .orElseThrow(
            () ->
                RawParameters.refusal(
                    "metric",
                    "failureRate, toolFailureRate, latencyP95, cost, turns, regressedIssues or score.<name>",
                    text));
  }

  @JsonValue
  public String field() {
    return kind.field + score;
  }

  boolean countsIssues() {
    return kind == Kind.REGRESSED_ISSUES;
  }

  boolean isRate() {
    return kind == Kind.FAILURE_RATE || kind == Kind.TOOL_FAILURE_RATE;
  }

  /** Null when the figures hold nothing to measure, as for issues. */
  @Nullable Double valueIn(Figures figures) {
    return switch (kind) {
      case FAILURE_RATE -> figures.failureRate();
      case TOOL_FAILURE_RATE -> figures.toolFailureRate();
      case LATENCY_P95 ->
          Optional.ofNullable(figures.latencyMs())
              .map(millis -> (double) millis.p95())
              .orElse(null);
      case COST -> costOf(figures.usage());
      case TURNS -> Double.valueOf((double) figures.turns());
      case REGRESSED_ISSUES -> null;
      case SCORE ->
          Optional.ofNullable(figures.scores().get(score)).map(ScoreFigures::mean).orElse(null);
    };
  }

  /** What a sentence calls the metric, after "the". */
  String noun() {
    return switch (kind) {
      case FAILURE_RATE -> "failure rate";
      case TOOL_FAILURE_RATE -> "tool failure rate";
      case LATENCY_P95 -> "95th percentile of latency";
      case COST -> "cost";
      case TURNS -> "number of turns";
      case REGRESSED_ISSUES -> "number of resolved issues that occurred again";
      case SCORE -> "mean of the score " + score;
    };
  }

  /** A value with its unit, for people. */
  public String show(double value) {
    BigDecimal number = BigDecimal.valueOf(value);
    return switch (kind) {
      case FAILURE_RATE, TOOL_FAILURE_RATE -> rounded(number.movePointRight(2)) + '%';
      case LATENCY_P95 -> rounded(number) + " ms";
      case COST -> '$' + rounded(number);
      case TURNS, REGRESSED_ISSUES, SCORE -> rounded(number);
    };
  }

  /** Calls without a price are not free, so a window with only those has no cost. */
  private static @Nullable Double costOf(PricedUsage priced) {
    BigDecimal cost = priced.usage().cost();
    if (cost == null && priced.unpricedCalls() > 0) {
      return null;
    }
    return cost == null ? 0 : cost.doubleValue();
  }

  /** Keeps every digit before the point. */
  private static String rounded(BigDecimal number) {
    BigDecimal digits = number.round(SHOWN_DIGITS);
    return (digits.scale() < 0 ? number.setScale(0, RoundingMode.HALF_UP) : digits)
        .stripTrailingZeros()
        .toPlainString();
  }
}
