package dev.turnbook.application.prices;

import static java.util.Objects.requireNonNull;

import dev.turnbook.shared.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The table of much used models that ships in the jar. */
final class BuiltInPrices {
  /** The month whose published prices the table holds. Move it with every revision. */
  static final String AS_OF = "2026-08";

  static final PriceList LIST = read();

  private BuiltInPrices() {}

  private static PriceList read() {
    try (InputStream json =
        requireNonNull(BuiltInPrices.class.getResourceAsStream("/prices.json"))) {
      return PriceList.read(Json.OWN.readTree(json));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
