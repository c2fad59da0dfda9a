package dev.turnbook.application.rebuild;

import dev.turnbook.query.readmodel.ReadModel;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Where the generations of the read model are kept. */
public interface GenerationStore {

  /**
   * A generation in use.
   *
   * @param stamp gives a random value that the rows got when they were begun
   * @param scrub clears the generation's files of deleted content, and says whether it could
   */
  record Opened(
      ReadModel readModel, Supplier<String> stamp, BooleanSupplier scrub, Runnable close) {}

  /** Makes the generation if it is missing. */
  Opened open(String generation);

  /** Deletes all others, which must be closed. */
  void keepOnly(Set<String> generations);
}
