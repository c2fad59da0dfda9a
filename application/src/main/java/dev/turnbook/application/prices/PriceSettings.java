package dev.turnbook.application.prices;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a workspace's prices come from.
 *
 * @param list null unless one was imported
 * @param own by model
 */
public record PriceSettings(BuiltIn builtIn, @Nullable ImportedList list, List<OwnPrice> own) {
  /** The table in the jar. {@code asOf} is a year and a month. */
  public record BuiltIn(String asOf, int models) {}

  /** A list that an admin imported. */
  public record ImportedList(Instant importedAt, int providers, int models) {}
}
