package dev.turnbook.query.projection;

import dev.turnbook.query.model.TurnFacts;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.turn.Step;
import dev.turnbook.reader.turn.Turn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Names what made a trace. */
final class Frameworks {
  private Frameworks() {}

  /**
   * The instrumentation scope of the first model call, else of the earliest span. The root is often
   * the app's own span, so it says less.
   */
  static @Nullable String of(List<ReceivedSpan> spans, List<Turn> turns) {
    ReceivedSpan source = source(spans, turns);
    String scope = source == null ? "" : source.origin().scopeName();
    return scope.isEmpty() ? null : TurnFacts.shortened(scope);
  }

  static @Nullable ReceivedSpan source(List<ReceivedSpan> spans, List<Turn> turns) {
    String modelCall = firstModelCall(turns);
    ReceivedSpan best = null;
    for (ReceivedSpan span : spans) {
      if (span.id().equals(modelCall)) {
        best = span;
        break;
      }
      best = best == null || ReceivedSpan.BY_START.compare(span, best) < 0 ? span : best;
    }
    return best;
  }

  private static @Nullable String firstModelCall(List<Turn> turns) {
    for (Turn turn : turns) {
      for (Step step : turn.steps()) {
        if (step.kind() == Step.Kind.LLM) {
          return step.spanId();
        }
      }
    }
    return null;
  }
}
