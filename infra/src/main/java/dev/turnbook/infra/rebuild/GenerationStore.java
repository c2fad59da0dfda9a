package dev.turnbook.infra.rebuild;

import dev.turnbook.query.model.ReadModel;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** Where the generations of the read model are kept. */
public interface GenerationStore {

  /** {@code scrub} clears the generation's files of deleted content, and says whether it could. */
  record Opened(ReadModel readModel, BooleanSupplier scrub, Runnable close) {}

  /** Makes the generation if it is missing. */
  Opened open(String generation);

  /** Deletes all others, which must be closed. */
  void keepOnly(Set<String> generations);
}
