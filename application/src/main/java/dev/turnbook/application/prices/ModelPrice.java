package dev.turnbook.application.prices;

import dev.turnbook.reader.turn.Charge;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * The prices of one model over time.
 *
 * @param name the entry that gives them, such as {@code openai/gpt-4o}
 * @param periods at least one. The last that holds counts, or the first if none does.
 */
record ModelPrice(String name, List<Period> periods) {
  record Period(Validity validity, Tariff tariff) {}

  Optional<BigDecimal> cost(Charge charge, Instant at) {
    int index = periods.size() - 1;
    while (index > 0 && !periods.get(index).validity.includes(at)) {
      index--;
    }
    return periods.get(index).tariff.cost(charge);
  }

  /** See {@link Prices#canPriceSumsOf}. */
  boolean canPriceSums() {
    return periods.stream()
        .allMatch(period -> period.validity instanceof Validity.Since && period.tariff.isLinear());
  }
}
