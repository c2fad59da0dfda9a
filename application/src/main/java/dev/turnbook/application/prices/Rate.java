package dev.turnbook.application.prices;

import java.math.BigDecimal;
import java.util.Map;
import java.util.NavigableMap;

/**
 * The price of one token, call, character or millisecond.
 *
 * @param tiers the prices of calls whose input is longer than each key. Crossing a tier prices all
 *     of a call's tokens anew.
 */
record Rate(BigDecimal base, NavigableMap<Long, BigDecimal> tiers) {
  BigDecimal costOf(long count, long inputTokens) {
    Map.Entry<Long, BigDecimal> tier = tiers.lowerEntry(inputTokens);
    return (tier == null ? base : tier.getValue()).multiply(BigDecimal.valueOf(count));
  }
}
