package dev.turnbook.application.prices;

import dev.turnbook.shared.failure.Refusal;
import tools.jackson.databind.JsonNode;

/**
 * A price that a workspace set for one model.
 *
 * @param model a name in any case, or the start of names followed by {@code *}
 * @param prices as a price list gives them for a model
 */
public record OwnPrice(String model, JsonNode prices) {
  private static final int MAX_NAME_LENGTH = 200;
  private static final int MAX_JSON_LENGTH = 4000;

  /** Refuses a faulty price, and names the field. */
  public static OwnPrice checked(String model, JsonNode prices) {
    String name = model.strip();
    if (name.isEmpty() || name.length() > MAX_NAME_LENGTH) {
      throw Refusal.invalid(
          "model must be a name of 1 to %d characters".formatted(MAX_NAME_LENGTH));
    }
    if (name.substring(0, name.length() - 1).contains("*")) {
      throw Refusal.invalid("model may have * only at its end");
    }
    OwnPrice price = new OwnPrice(name, prices);
    price.read();
    if (prices.toString().length() > MAX_JSON_LENGTH) {
      throw Refusal.invalid("prices is longer than %d characters".formatted(MAX_JSON_LENGTH));
    }
    return price;
  }

  ModelPrice read() {
    return ModelPriceReader.REFUSING_OTHER_UNITS.read(model, new JsonField("prices", prices));
  }

  /** How closely this fits a name: not at all below zero, and best if it is that very name. */
  int fit(String name) {
    int length = model.length() - 1;
    if (model.endsWith("*")) {
      return name.regionMatches(true, 0, model, 0, length) ? length : -1;
    }
    return name.equalsIgnoreCase(model) ? Integer.MAX_VALUE : -1;
  }
}
