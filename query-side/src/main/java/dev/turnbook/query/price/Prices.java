package dev.turnbook.query.price;

import dev.turnbook.reader.turn.Charge;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Optional;

/** The prices in force for one workspace. */
public interface Prices {
  /** For figures that show no cost. */
  Prices NONE =
      new Prices() {
        @Override
        public Optional<BigDecimal> cost(Charge charge, Instant at) {
          return Optional.empty();
        }

        @Override
        public boolean canPriceSumsOf(String model) {
          return true;
        }
      };

  /**
   * What a charge costs at the price of that time, with the tier of its {@link
   * Charge#inputTokensPerCall}. Empty when the model, or what it used, has no price.
   */
  Optional<BigDecimal> cost(Charge charge, Instant at);

  /**
   * Whether a {@link ChargeSums} line of this model costs the same as its calls one by one. That
   * needs tiers that start at {@link ChargeSums#TIER_STARTS}, and prices that hold all day. The two
   * can still differ by rounding, since every cost has 12 decimals.
   */
  boolean canPriceSumsOf(String model);

  /** The charge with its cost, unless the sender gave one or there is no price. */
  default Charge settle(Charge charge, Instant at) {
    return charge.paid() ? charge : cost(charge, at).map(charge::paidWith).orElse(charge);
  }
}
