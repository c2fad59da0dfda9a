package dev.turnbook.reader.turn;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.turnbook.reader.span.ReceivedSpan;
import java.util.List;

/** What has come of a trace's span without a parent. The order is a stored format. */
@JsonFormat(shape = JsonFormat.Shape.NUMBER)
public enum TraceRoot {
  MISSING,
  /** It is a step itself, as when each model call makes a trace, so more may follow it. */
  STEP,
  /** It is a span around the steps. It ends after them, and so arrives last. */
  AROUND_STEPS;

  static TraceRoot of(List<ReceivedSpan> spans, List<Turn> turns) {
    for (ReceivedSpan span : spans) {
      if (span.parentId() == null) {
        return isStep(span.id(), turns) ? STEP : AROUND_STEPS;
      }
    }
    return MISSING;
  }

  private static boolean isStep(String spanId, List<Turn> turns) {
    return turns.stream()
        .flatMap(turn -> turn.steps().stream())
        .anyMatch(step -> spanId.equals(step.spanId()));
  }
}
