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
record SpanSteps(SpanTimes times, ModelCalls modelCalls, ToolRuns toolRuns) {
  /** Null when the span is no step, or is a second record of another span's step. */
  @Nullable Step of(SpanNode node) {
    return switch (node.observation().activity()) {
      case MODEL ->
          modelCalls.spansOf(node).isEmpty() ? null : step(Step.Kind.LLM, modelCalls.spansOf(node));
      case TOOL ->
          toolRuns.spansOf(node).isEmpty() ? null : step(Step.Kind.TOOL, toolRuns.spansOf(node));
      case RETRIEVAL -> isInRetrieval(node) ? null : step(Step.Kind.RETRIEVAL, List.of(node));
      case GUARDRAIL -> step(Step.Kind.GUARDRAIL, List.of(node));
      case AGENT, CHORE, SETUP, OTHER -> null;
    };
  }

  /** A retriever's query of its store is part of that retrieval. */
  private static boolean isInRetrieval(SpanNode node) {
    SpanNode parent = node.parent();
    return parent != null && parent.is(Activity.RETRIEVAL);
  }

  /** Each value comes from the first of the spans that has it. */
  private Step step(Step.Kind kind, List<SpanNode> spans) {
    SpanNode node = spans.get(0);
    String model = first(spans, Observation::model);
    String name = kind == Step.Kind.LLM && model != null ? model : node.observation().name();
    Usage usage = modelCalls.ownUsage(node);
    return new Step(
        kind,
        name.isBlank() ? kind.label() : name,
        node.span().id(),
        times.start(node),
        times.end(node),
        value(spans, Observation::input),
        value(spans, Observation::output),
        first(spans, Observation::error),
        model,
        usage.equals(Usage.NONE) ? null : usage,
        null,
        kind == Step.Kind.TOOL ? first(spans, Observation::callId) : null,
        null);
  }

  private static JsonNode value(List<SpanNode> spans, Function<Observation, JsonNode> side) {
    JsonNode value =
        first(
            spans,
            observation -> side.apply(observation).isNull() ? null : side.apply(observation));
    return requireNonNullElse(value, NullNode.getInstance());
  }

  static <T> @Nullable T first(List<SpanNode> spans, Function<Observation, @Nullable T> field) {
    for (SpanNode span : spans) {
      T value = field.apply(span.observation());
      if (value != null) {
        return value;
      }
    }
    return null;
  }
}
