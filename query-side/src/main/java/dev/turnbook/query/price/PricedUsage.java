package dev.turnbook.query.price;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.turnbook.reader.turn.Charge;
import dev.turnbook.reader.turn.Usage;
import java.time.Instant;
import java.util.List;

/**
 * Usage whose cost is the sender's where it gave one, and else the price list's.
 *
 * @param unpricedCalls the calls that the cost leaves out, since they have neither
 */
public record PricedUsage(@JsonUnwrapped Usage usage, long unpricedCalls) {
  public static final PricedUsage NONE = new PricedUsage(Usage.NONE, 0);

  public static PricedUsage of(List<Charge> charges, Prices prices, Instant at) {
    PricedUsage total = NONE;
    for (Charge charge : charges) {
      total = total.plus(prices.settle(charge, at));
    }
    return total;
  }

  /** Takes a charge that {@link Prices#settle} has seen. */
  public PricedUsage plus(Charge settled) {
    return new PricedUsage(
        usage.plus(settled.usage()), unpricedCalls + (settled.paid() ? 0 : settled.calls()));
  }

  public PricedUsage plus(PricedUsage other) {
    return new PricedUsage(usage.plus(other.usage), unpricedCalls + other.unpricedCalls);
  }
}
