package dev.turnbook.query.price;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.turnbook.reader.turn.Charge;
import dev.turnbook.reader.turn.Usage;

/**
 * Usage whose cost is the sender's where it gave one, and else the price list's.
 *
 * @param unpricedCalls the calls that the cost leaves out, since they have neither
 */
public record PricedUsage(@JsonUnwrapped Usage usage, long unpricedCalls) {
  public static final PricedUsage NONE = new PricedUsage(Usage.NONE, 0);

  /** Takes a charge that {@link Prices#settle} has seen. */
  public PricedUsage plus(Charge settled) {
    return new PricedUsage(
        usage.plus(settled.usage()), unpricedCalls + (settled.paid() ? 0 : settled.calls()));
  }

  public PricedUsage plus(PricedUsage other) {
    return new PricedUsage(usage.plus(other.usage), unpricedCalls + other.unpricedCalls);
  }
}
