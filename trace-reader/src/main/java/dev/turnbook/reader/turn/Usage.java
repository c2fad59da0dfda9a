package dev.turnbook.reader.turn;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.turnbook.reader.dialect.Observation;
import dev.turnbook.reader.dialect.TokenKind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * Tokens and cost. Zero, or no cost, stands for none reported.
 *
 * @param cachedTokens the input tokens that were read from a cache
 * @param reasoningTokens the output tokens that went on reasoning
 * @param cost as the sender gave it, in one form for each value, so that sums in any order are
 *     equal
 */
public record Usage(
    long inputTokens,
    long outputTokens,
    long cachedTokens,
    long reasoningTokens,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable BigDecimal cost) {
  public static final Usage NONE = new Usage(0, 0, 0, 0, null);

  private static final int COST_DECIMALS = 12;

  public Usage {
    if (cost != null) {
      BigDecimal exact = cost.setScale(COST_DECIMALS, RoundingMode.HALF_EVEN).stripTrailingZeros();
      cost = exact.signum() == 0 ? null : exact.setScale(Math.max(0, exact.scale()));
    }
  }

  static Usage of(Observation seen) {
    return new Usage(
        seen.tokens(TokenKind.INPUT),
        seen.tokens(TokenKind.OUTPUT),
        seen.tokens(TokenKind.CACHED),
        seen.tokens(TokenKind.REASONING),
        seen.cost());
  }

  public Usage plus(Usage other) {
    return new Usage(
        inputTokens + other.inputTokens,
        outputTokens + other.outputTokens,
        cachedTokens + other.cachedTokens,
        reasoningTokens + other.reasoningTokens,
        other.cost == null ? cost : other.cost.add(requireNonNullElse(cost, BigDecimal.ZERO)));
  }

  public Usage minus(Usage other) {
    return plus(
        new Usage(
            -other.inputTokens,
            -other.outputTokens,
            -other.cachedTokens,
            -other.reasoningTokens,
            other.cost == null ? null : other.cost.negate()));
  }

  /** Each value that this reports, and the other's for the rest. */
  Usage orElse(Usage other) {
    return new Usage(
        inputTokens > 0 ? inputTokens : other.inputTokens,
        outputTokens > 0 ? outputTokens : other.outputTokens,
        cachedTokens > 0 ? cachedTokens : other.cachedTokens,
        reasoningTokens > 0 ? reasoningTokens : other.reasoningTokens,
        cost != null ? cost : other.cost);
  }
}
