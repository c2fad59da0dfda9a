package dev.turnbook.query.figures.compare;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.turnbook.query.figures.analytics.Figures;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Two groups' figures, and how b differs from a.
 *
 * @param differences by the name of the measure
 * @param truncated whether the means of some scores were left out
 */
public record Comparison(Group a, Group b, Map<String, Difference> differences, boolean truncated) {

  /** The figures of one key, which is null for whatever has no value. */
  public record Group(@Nullable String key, @JsonUnwrapped Figures figures) {

    long unpricedCalls() {
      return figures.usage().unpricedCalls();
    }
  }
}
