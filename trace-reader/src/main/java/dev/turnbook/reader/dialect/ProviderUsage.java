package dev.turnbook.reader.dialect;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Reads a provider's usage object, which a framework passed on inside an attribute. */
record ProviderUsage(SpanFields fields, String key, JsonNode usage) {
  private static final String CACHE_READ = "/cache_read_input_tokens";
  private static final String CACHE_CREATION = "/cache_creation_input_tokens";

  @Nullable Long tokens(TokenKind kind) {
    return switch (kind) {
      case INPUT -> input();
      case OUTPUT -> count("/output_tokens", "/completion_tokens");
      case CACHED ->
          count(
              CACHE_READ,
              "/prompt_tokens_details/cached_tokens",
              "/input_tokens_details/cached_tokens");
      case REASONING ->
          count(
              "/completion_tokens_details/reasoning_tokens",
              "/output_tokens_details/reasoning_tokens");
      case CACHE_WRITE -> count(CACHE_CREATION);
    };
  }

  /**
   * Adds the cache to Anthropic's input count, which is the only one that comes without a total.
   */
  private @Nullable Long input() {
    Long input = count("/input_tokens", "/prompt_tokens");
    if (input == null || usage.has("total_tokens")) {
      return input;
    }
    return input
        + requireNonNullElse(count(CACHE_READ), 0L)
        + requireNonNullElse(count(CACHE_CREATION), 0L);
  }

  private @Nullable Long count(String... pointers) {
    return UsageValues.countIn(fields, key, usage, pointers);
  }
}
