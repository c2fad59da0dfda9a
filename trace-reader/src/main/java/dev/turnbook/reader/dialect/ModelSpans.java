package dev.turnbook.reader.dialect;

import io.opentelemetry.proto.trace.v1.Span;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells a model call from a span that only names a model, where the GenAI conventions' operations
 * do not say. Gateways copy the model's name to every span of a request.
 */
final class ModelSpans {
  private static final List<String> CHORES = List.of("embed", "rerank");
  private static final List<String> WRAPPERS =
      List.of("agent", "workflow", "step", "chain", "task", "tool", "turn", "session", "framework");
  private static final List<String> MODEL_CALLS =
      List.of("chat", "complet", "generat", "response", "message", "converse", "llm", "model");

  private ModelSpans() {}

  /**
   * The activity for an operation that the conventions do not define, such as LiteLLM's
   * "acompletion".
   */
  static @Nullable Activity ofOperation(String operation, SpanFields span, boolean namesModel) {
    if (mentions(operation, WRAPPERS) || isDatabase(span)) {
      return null;
    }
    if (mentions(operation, CHORES)) {
      return Activity.CHORE;
    }
    return namesModel && (mentions(operation, MODEL_CALLS) || span.has(KeyFamily.GEN_AI_USAGE))
        ? Activity.MODEL
        : null;
  }

  /** Whether a span that names a model and no operation is a model call. */
  static boolean isModelCall(SpanFields span) {
    if (isDatabase(span)) {
      return false;
    }
    boolean isRequest = span.span().otlp().getKind() == Span.SpanKind.SPAN_KIND_SERVER;
    return recordsExchange(span)
        || (!isRequest && (span.has("gen_ai.system") || span.has("gen_ai.provider.name")))
        || (!span.name().contains("/") && mentions(span.name(), MODEL_CALLS));
  }

  /** Whether a span is a database's, and has a model call's operation only by inheritance. */
  static boolean isOnlyQuery(SpanFields span) {
    return isDatabase(span) && !recordsExchange(span);
  }

  private static boolean recordsExchange(SpanFields span) {
    return span.has(KeyFamily.GEN_AI_USAGE)
        || span.has(KeyFamily.GEN_AI_PROMPT)
        || span.has(KeyFamily.VALUES)
        || Stream.of("gen_ai.input.", "gen_ai.output.", "gen_ai.response.")
            .anyMatch(span::hasKeyUnder)
        || span.events().stream().anyMatch(event -> event.name().startsWith("gen_ai."));
  }

  private static boolean isDatabase(SpanFields span) {
    return span.has("db.system") || span.has("db.system.name");
  }

  private static boolean mentions(String name, List<String> words) {
    return words.stream().anyMatch(name.toLowerCase(Locale.ROOT)::contains);
  }
}
