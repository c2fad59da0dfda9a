package dev.turnbook.reader.dialect;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Tokens and cost under the GenAI conventions' names, and those that senders made up beside them.
 */
record GenAiUsage(SpanFields fields) implements Dialect {

  @Override
  public @Nullable Long tokens(TokenKind kind) {
    return switch (kind) {
      case INPUT ->
          UsageValues.count(fields, "gen_ai.usage.input_tokens", "gen_ai.usage.prompt_tokens");
      case OUTPUT ->
          UsageValues.count(fields, "gen_ai.usage.output_tokens", "gen_ai.usage.completion_tokens");
      case CACHED ->
          UsageValues.count(
              fields,
              "gen_ai.usage.cache_read.input_tokens",
              "gen_ai.usage.cache_read_input_tokens",
              "gen_ai.usage.cache_read_tokens",
              "gen_ai.usage.cached_tokens",
              "gen_ai.usage.details.cache_read_tokens",
              "gen_ai.usage.details.cache_read_input_tokens",
              "gen_ai.usage.input_tokens.cached",
              "gen_ai.usage.cached_input_tokens");
      case CACHE_WRITE ->
          UsageValues.count(
              fields,
              "gen_ai.usage.cache_creation.input_tokens",
              "gen_ai.usage.cache_write.input_tokens",
              "gen_ai.usage.cache_creation_input_tokens",
              "gen_ai.usage.cache_write_input_tokens",
              "gen_ai.usage.cache_write_tokens",
              "gen_ai.usage.details.cache_write_tokens",
              "gen_ai.usage.details.cache_creation_input_tokens",
              "gen_ai.usage.input_tokens.cache_write");
      case REASONING ->
          UsageValues.count(
              fields,
              "gen_ai.usage.reasoning.output_tokens",
              "gen_ai.usage.reasoning_tokens",
              "gen_ai.usage.details.reasoning_tokens");
    };
  }

  @Override
  public @Nullable Long totalTokens() {
    return UsageValues.count(fields, "gen_ai.usage.total_tokens", "llm.usage.total_tokens");
  }

  @Override
  public @Nullable BigDecimal cost() {
    return UsageValues.cost(fields, "gen_ai.usage.cost", "gen_ai.cost.total", "operation.cost");
  }
}
