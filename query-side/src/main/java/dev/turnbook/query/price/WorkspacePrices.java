package dev.turnbook.query.price;

import java.util.Optional;

/** Finds each workspace's prices. */
public interface WorkspacePrices {
  Prices of(String workspace);

  /** Changes with the prices that a workspace sets. Empty while it has never set any. */
  default Optional<String> revisionOf(String workspace) {
    return Optional.empty();
  }
}
