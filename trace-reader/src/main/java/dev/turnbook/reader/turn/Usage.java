package dev.turnbook.reader.turn;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.turnbook.reader.dialect.Observation;
import dev.turnbook.reader.dialect.TokenKind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * Tokens and cost. Zero tokens, or a null cost, means that none were reported.
 *
 * @param cachedTokens the input tokens that were read from a cache
 * @param cacheWriteTokens the input tokens that were written to a cache. Stored totals may lack it.
 * @param reasoningTokens the output tokens that went on reasoning
 * @param cost as the sender gave it, normalised so that sums in any order are equal
 */
public record Usage(
    long inputTokens,
    long outputTokens,
    long cachedTokens,
    @JsonSetter(nulls = Nulls.AS_EMPTY) long cacheWriteTokens,
    long reasoningTokens,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable BigDecimal cost) {
  public static final Usage NONE = new Usage(0, 0, 0, 0, 0, null);

  private static final int COST_DECIMALS = 12;

  public Usage {
    if (cost != null) {
      BigDecimal exact = cost.setScale(COST_DECIMALS, RoundingMode.HALF_EVEN).stripTrailingZeros();
      cost = exact.signum() == 0 ? null : exact.setScale(Math.max(0, exact.scale()));
    }
  }

  /**
   * What one span reports, with cached tokens counted in the input. A span with no input count
   * keeps zero, since another span of the same model call may have the count.
   */
  static Usage of(Observation observation) {
    Usage sent =
        new Usage(
            observation.tokens(TokenKind.INPUT),
            observation.tokens(TokenKind.OUTPUT),
            observation.tokens(TokenKind.CACHED),
            observation.tokens(TokenKind.CACHE_WRITE),
            observation.tokens(TokenKind.REASONING),
            observation.cost());
    if (sent.inputTokens == 0 || sent.cache() == 0) {
      return sent;
    }
    boolean summedApart =
        observation.totalTokens() == sent.inputTokens + sent.cache() + sent.outputTokens;
    return summedApart ? sent.plusCache() : sent.withCacheInInput();
  }

  /**
   * Adds the cached tokens to the input if they exceed it. Anthropic and Bedrock count them apart.
   */
  Usage withCacheInInput() {
    return cache() > inputTokens ? plusCache() : this;
  }

  long cache() {
    return cachedTokens + cacheWriteTokens;
  }

  private Usage plusCache() {
    return plus(new Usage(cache(), 0, 0, 0, 0, null));
  }

  public Usage plus(Usage other) {
    return new Usage(
        inputTokens + other.inputTokens,
        outputTokens + other.outputTokens,
        cachedTokens + other.cachedTokens,
        cacheWriteTokens + other.cacheWriteTokens,
        reasoningTokens + other.reasoningTokens,
        other.cost == null ? cost : other.cost.add(requireNonNullElse(cost, BigDecimal.ZERO)));
  }

  public boolean hasTokens() {
    return inputTokens > 0 || outputTokens > 0;
  }

  /** Whether the sender must have left the reasoning out of the output, as Gemini's API does. */
  public boolean countsReasoningApart() {
    return reasoningTokens > outputTokens;
  }

  public Usage minus(Usage other) {
    return plus(other.times(-1));
  }

  public Usage withCost(@Nullable BigDecimal other) {
    return new Usage(
        inputTokens, outputTokens, cachedTokens, cacheWriteTokens, reasoningTokens, other);
  }

  Usage times(int factor) {
    return factor == 1
        ? this
        : new Usage(
            factor * inputTokens,
            factor * outputTokens,
            factor * cachedTokens,
            factor * cacheWriteTokens,
            factor * reasoningTokens,
            cost == null ? null : cost.multiply(BigDecimal.valueOf(factor)));
  }

  /** This usage, with each unreported value taken from the other. */
  Usage orElse(Usage other) {
    return new Usage(
        inputTokens > 0 ? inputTokens : other.inputTokens,
        outputTokens > 0 ? outputTokens : other.outputTokens,
        cachedTokens > 0 ? cachedTokens : other.cachedTokens,
        cacheWriteTokens > 0 ? cacheWriteTokens : other.cacheWriteTokens,
        reasoningTokens > 0 ? reasoningTokens : other.reasoningTokens,
        cost != null ? cost : other.cost);
  }
}
