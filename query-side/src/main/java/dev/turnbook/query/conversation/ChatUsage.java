package dev.turnbook.query.conversation;

import dev.turnbook.query.price.ChargeSums;
import dev.turnbook.query.price.PricedUsage;
import dev.turnbook.query.price.Prices;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.FactRows;

/** Prices a whole chat. */
public final class ChatUsage {
  private ChatUsage() {}

  /** The header's sums are enough for nearly all prices. Others need the chat's single calls. */
  public static PricedUsage of(ChatHeader header, FactRows rows, Prices prices) {
    ChargeSums sums = new ChargeSums(header.figures().charges());
    if (sums.canBePricedBy(prices)) {
      return sums.pricedBy(prices);
    }
    return rows.facts(header.id()).stream()
        .flatMap(fact -> fact.settledBy(prices).charges().stream())
        .reduce(PricedUsage.NONE, PricedUsage::plus, PricedUsage::plus);
  }
}
