package dev.turnbook.application.prices;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.turnbook.query.price.ChargeSums;
import dev.turnbook.reader.turn.Charge;
import dev.turnbook.reader.turn.Usage;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rates of a model at one time. */
record Tariff(Map<PriceUnit, Rate> rates) {
  private static final List<PriceUnit> HEARD_AUDIO =
      List.of(
          PriceUnit.HEARD_HOURS,
          PriceUnit.AUDIO_SECONDS,
          PriceUnit.AUDIO_HOURS,
          PriceUnit.SPOKEN_HOURS);
  private static final List<PriceUnit> SPOKEN_AUDIO = Lists.reverse(HEARD_AUDIO);

  /** Empty if the call reported nothing that has a rate, or tokens of which only some have one. */
  Optional<BigDecimal> cost(Charge charge) {
    Usage usage = charge.usage();
    boolean byTokens = usage.hasTokens() && (has(PriceUnit.INPUT) || has(PriceUnit.OUTPUT));
    if (byTokens && !coversTokens(usage)) {
      return Optional.empty();
    }
    BigDecimal speech = costOfSpeech(charge);
    boolean byRequestAlone = rates.size() == 1 && has(PriceUnit.REQUESTS);
    if (!byTokens && speech == null && !byRequestAlone) {
      return Optional.empty();
    }
    return Optional.of(
        costOf(PriceUnit.REQUESTS, charge.calls(), charge)
            .add(byTokens ? costOfTokens(charge) : BigDecimal.ZERO)
            .add(requireNonNullElse(speech, BigDecimal.ZERO)));
  }

  /**
   * Whether a sum of calls within one of {@link ChargeSums#TIER_STARTS} costs what they cost one by
   * one.
   */
  boolean isLinear() {
    return rates.values().stream()
        .allMatch(rate -> ChargeSums.TIER_STARTS.containsAll(rate.tiers().keySet()));
  }

  private boolean coversTokens(Usage usage) {
    return (usage.inputTokens() == 0 || has(PriceUnit.INPUT))
        && (usage.outputTokens() == 0 || has(PriceUnit.OUTPUT));
  }

  /** Cached tokens are part of the input, and reasoning of the output, unless they have a rate. */
  private BigDecimal costOfTokens(Charge charge) {
    Usage usage = charge.usage();
    long read = has(PriceUnit.CACHE_READ) ? usage.cachedTokens() : 0;
    long written = has(PriceUnit.CACHE_WRITE) ? usage.cacheWriteTokens() : 0;
    long reasoning = has(PriceUnit.REASONING) ? usage.reasoningTokens() : 0;
    long output =
        usage.outputTokens() + (usage.countsReasoningApart() ? usage.reasoningTokens() : 0);
    return costOf(PriceUnit.INPUT, Math.max(0, usage.inputTokens() - read - written), charge)
        .add(costOf(PriceUnit.CACHE_READ, read, charge))
        .add(costOf(PriceUnit.CACHE_WRITE, written, charge))
        .add(costOf(PriceUnit.OUTPUT, output - reasoning, charge))
        .add(costOf(PriceUnit.REASONING, reasoning, charge));
  }

  /** Null unless there is a rate for speech, and the call reported all that such rates are for. */
  private @Nullable BigDecimal costOfSpeech(Charge charge) {
    if (charge.speechMillis() == 0 && charge.characters() == 0) {
      return null;
    }
    PriceUnit audio =
        Iterables.tryFind(charge.characters() > 0 ? SPOKEN_AUDIO : HEARD_AUDIO, this::has).orNull();
    if (has(PriceUnit.CHARACTERS) ? charge.characters() == 0 : audio == null) {
      return null;
    }
    BigDecimal ofText = costOf(PriceUnit.CHARACTERS, charge.characters(), charge);
    if (audio == null) {
      return ofText;
    }
    return charge.speechMillis() == 0
        ? null
        : ofText.add(costOf(audio, charge.speechMillis(), charge));
  }

  private BigDecimal costOf(PriceUnit unit, long count, Charge charge) {
    Rate rate = count == 0 ? null : rates.get(unit);
    return rate == null ? BigDecimal.ZERO : rate.costOf(count, charge.inputTokensPerCall());
  }

  private boolean has(PriceUnit unit) {
    return rates.containsKey(unit);
  }
}
