package dev.turnbook.reader.turn;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.reader.dialect.Activity;
import dev.turnbook.reader.dialect.Observation;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;

/** Makes a {@link Step} of each model call, tool run, retrieval and guardrail. */
record SpanSteps(SpanTimes times, ModelCalls calls, ToolRuns runs) {
  /** Null when the span is no step, or is a second record of another span's step. */
  @Nullable Step of(SpanNode work) {
    return switch (work.seen().activity()) {
      case MODEL -> calls.records(work).isEmpty() ? null : step(Step.Kind.LLM, calls.records(work));
      case TOOL -> runs.records(work).isEmpty() ? null : step(Step.Kind.TOOL, runs.records(work));
      case RETRIEVAL -> isInRetrieval(work) ? null : step(Step.Kind.RETRIEVAL, List.of(work));
      case GUARDRAIL -> step(Step.Kind.GUARDRAIL, List.of(work));
      case AGENT, CHORE, SETUP, OTHER -> null;
    };
  }

  /** A retriever's query of its store is part of that retrieval. */
  private static boolean isInRetrieval(SpanNode work) {
    SpanNode parent = work.parent();
    return parent != null && parent.is(Activity.RETRIEVAL);
  }

  /** Each value comes from the first of the spans that has it. */
  private Step step(Step.Kind kind, List<SpanNode> spans) {
    SpanNode work = spans.get(0);
    String model = first(spans, Observation::model);
    String name = kind == Step.Kind.LLM && model != null ? model : work.seen().name();
    Usage usage = calls.ownUsage(work);
    return new Step(
        kind,
        name.isBlank() ? kind.label() : name,
        work.span().id(),
        times.start(work),
        times.end(work),
        value(spans, Observation::input),
        value(spans, Observation::output),
        first(spans, Observation::error),
        model,
        usage.equals(Usage.NONE) ? null : usage,
        kind == Step.Kind.TOOL ? first(spans, Observation::callId) : null,
        null);
  }

  private static JsonNode value(List<SpanNode> spans, Function<Observation, JsonNode> side) {
    JsonNode value = first(spans, seen -> side.apply(seen).isNull() ? null : side.apply(seen));
    return requireNonNullElse(value, NullNode.getInstance());
  }

  private static <T> @Nullable T first(
      List<SpanNode> spans, Function<Observation, @Nullable T> field) {
    for (SpanNode span : spans) {
      T value = field.apply(span.seen());
      if (value != null) {
        return value;
      }
    }
    return null;
  }
}
