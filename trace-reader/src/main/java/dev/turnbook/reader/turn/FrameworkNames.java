package dev.turnbook.reader.turn;

import dev.turnbook.reader.span.ReceivedSpan;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Names the framework or instrumentation that made a trace. */
final class FrameworkNames {
  private FrameworkNames() {}

  /**
   * The instrumentation scope of the first model call, else of the earliest span. The root is often
   * the app's own span, so it says less.
   */
  static @Nullable String of(List<ReceivedSpan> spans, List<Turn> turns) {
    String modelCall = firstModelCall(turns);
    ReceivedSpan source = Collections.min(spans, ReceivedSpan.BY_START);
    for (ReceivedSpan span : spans) {
      source = span.id().equals(modelCall) ? span : source;
    }
    return source.origin().scopeName().isEmpty() ? null : source.origin().scopeName();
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
