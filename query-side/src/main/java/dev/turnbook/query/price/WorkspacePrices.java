package dev.turnbook.query.price;

/** Finds each workspace's prices. */
public interface WorkspacePrices {
  Prices of(String workspace);
}
