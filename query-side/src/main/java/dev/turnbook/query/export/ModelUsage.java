package dev.turnbook.query.export;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.turnbook.query.price.PricedUsage;
import dev.turnbook.query.price.Prices;
import dev.turnbook.reader.turn.Charge;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one model used in a turn or in background work. The model is null where none was named. */
record ModelUsage(@Nullable String model, @JsonUnwrapped PricedUsage usage) {
  /** Prices each charge as of a time, and adds them up by model. */
  static List<ModelUsage> of(List<Charge> charges, Prices prices, Instant at) {
    Map<@Nullable String, PricedUsage> byModel = new LinkedHashMap<>();
    for (Charge charge : charges) {
      byModel.merge(
          charge.model(), PricedUsage.NONE.plus(prices.settle(charge, at)), PricedUsage::plus);
    }
    List<ModelUsage> models = new ArrayList<>();
    byModel.forEach((model, usage) -> models.add(new ModelUsage(model, usage)));
    return models;
  }

  static PricedUsage total(List<ModelUsage> models) {
    return models.stream().map(ModelUsage::usage).reduce(PricedUsage.NONE, PricedUsage::plus);
  }
}
