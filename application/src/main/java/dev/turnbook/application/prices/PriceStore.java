package dev.turnbook.application.prices;

import dev.turnbook.query.price.Prices;
import dev.turnbook.query.price.WorkspacePrices;
import org.springframework.stereotype.Component;

@Component
record PriceStore() implements WorkspacePrices {
  @Override
  public Prices of(String workspace) {
    return Prices.NONE;
  }
}
