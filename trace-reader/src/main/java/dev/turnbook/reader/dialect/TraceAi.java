package dev.turnbook.reader.dialect;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** traceAI's own keys. The rest of its spans is {@link OpenInference} or {@link GenAiIndexed}. */
record TraceAi(SpanFields fields) implements Dialect {

  @Override
  public @Nullable Activity activity() {
    return OpenInference.activity(fields.nameOrId("fi.span.kind", "gen_ai.span.kind"));
  }

  @Override
  public @Nullable JsonNode input(Activity activity) {
    return activity == Activity.RETRIEVAL ? fields.asSent("gen_ai.retrieval.query") : null;
  }

  @Override
  public @Nullable JsonNode output(Activity activity) {
    return switch (activity) {
      case GUARDRAIL -> fields.json("gen_ai.guardrail.result");
      case TOOL -> fields.json("tool.return");
      default -> null;
    };
  }

  @Override
  public @Nullable Long tokens(TokenKind kind) {
    return switch (kind) {
      case CACHED -> UsageValues.count(fields, "gen_ai.usage.input_tokens.cache_read");
      case REASONING -> UsageValues.count(fields, "gen_ai.usage.output_tokens.reasoning");
      case INPUT, OUTPUT, CACHE_WRITE -> null;
    };
  }
}
