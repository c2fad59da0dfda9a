package dev.turnbook.webapp.runs;

import dev.turnbook.quality.runs.Run;
import dev.turnbook.quality.runs.RunFigures;
import dev.turnbook.webapp.page.Formats;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A run and its figures, in words. A dash stands for a figure that is not known. */
public final class RunWords {
  static final String UNKNOWN = "–";

  private RunWords() {}

  /** As in "Run 2: shorter prompt". */
  public static String name(Run run) {
    return "Run " + run.number() + (run.label() == null ? "" : ": " + run.label());
  }

  public static String costPerTest(RunFigures figures) {
    BigDecimal cost = figures.costPerTest();
    if (figures.usage().unpricedCalls() == 0) {
      return Formats.money(cost);
    }
    return cost == null ? "Unpriced" : Formats.money(cost) + " + unpriced";
  }

  public static String tokensPerTest(RunFigures figures) {
    Long tokens = figures.tokensPerTest();
    return tokens == null ? UNKNOWN : Formats.number(tokens);
  }

  public static String latency(@Nullable Integer millis) {
    return millis == null ? UNKNOWN : Formats.duration(millis);
  }

  /** Sentences on what the cost and the tokens leave out. Empty if they leave out nothing. */
  public static String gaps(RunFigures figures) {
    List<String> gaps = new ArrayList<>();
    if (figures.traced() < figures.tests()) {
      gaps.add(
          figures.traced() == 0
              ? "No test has a trace, so cost and tokens are not known."
              : "Traces came for only %s of %s, so cost and tokens are of those alone."
                  .formatted(
                      Formats.number(figures.traced()), Formats.count(figures.tests(), "test")));
    }
    if (figures.usage().unpricedCalls() > 0) {
      gaps.add(
          "The cost leaves out %s."
              .formatted(Formats.count(figures.usage().unpricedCalls(), "unpriced call")));
    }
    return String.join(" ", gaps);
  }
}
