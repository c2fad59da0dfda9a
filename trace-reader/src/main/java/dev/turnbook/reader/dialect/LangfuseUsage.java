package dev.turnbook.reader.dialect;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Langfuse's usage and cost details: buckets that do not overlap, or a provider's own usage. */
record LangfuseUsage(SpanFields fields) implements Dialect {
  private static final String USAGE = "langfuse.observation.usage_details";
  private static final String COST = "langfuse.observation.cost_details";

  @Override
  public @Nullable Long tokens(TokenKind kind) {
    return switch (kind) {
      case INPUT -> total("input", "prompt_tokens", "promptTokens");
      case OUTPUT -> total("output", "completion_tokens", "completionTokens");
      case CACHED ->
          UsageValues.countIn(
              fields,
              USAGE,
              "/input_cached_tokens",
              "/input_cache_read",
              "/cache_read_input_tokens",
              "/prompt_tokens_details/cached_tokens",
              "/input_tokens_details/cached_tokens");
      case CACHE_WRITE ->
          UsageValues.countIn(
              fields,
              USAGE,
              "/input_cache_creation",
              "/input_cache_write_tokens",
              "/cache_creation_input_tokens",
              "/prompt_tokens_details/cache_write_tokens",
              "/input_tokens_details/cache_write_tokens");
      case REASONING ->
          UsageValues.countIn(
              fields,
              USAGE,
              "/output_reasoning_tokens",
              "/output_reasoning",
              "/completion_tokens_details/reasoning_tokens",
              "/output_tokens_details/reasoning_tokens");
    };
  }

  @Override
  public @Nullable BigDecimal cost() {
    JsonNode details = fields.object(COST);
    BigDecimal sum = null;
    for (JsonNode part : details.has("total") ? List.of(details.path("total")) : details) {
      BigDecimal cost = UsageValues.toCost(part);
      if (cost == null) {
        fields.flagUnreadable(COST);
        return null;
      }
      sum = sum == null ? cost : sum.add(cost);
    }
    return sum;
  }

  /**
   * The SDKs take cached and reasoning tokens out of "input" and "output", so they are put back.
   */
  private @Nullable Long total(String side, String... providerNames) {
    JsonNode usage = fields.object(USAGE);
    for (String name : providerNames) {
      if (usage.has(name)) {
        return UsageValues.countIn(fields, USAGE, "/" + name);
      }
    }
    if (usage.has("total") && usage.has(side) && addsUpToTotal()) {
      return UsageValues.countIn(fields, USAGE, "/" + side);
    }
    Long sum = null;
    for (Map.Entry<String, JsonNode> bucket : usage.properties()) {
      if (bucket.getKey().contains(side) && !bucket.getValue().isObject()) {
        Long count = UsageValues.count(fields, USAGE, bucket.getValue());
        sum = count == null ? sum : Long.valueOf(count + requireNonNullElse(sum, 0L));
      }
    }
    return sum;
  }

  /** Whether input and output make the total, so that the other buckets lie inside them. */
  private boolean addsUpToTotal() {
    return count("/input") + count("/output") == count("/total");
  }

  private long count(String pointer) {
    return requireNonNullElse(UsageValues.countIn(fields, USAGE, pointer), 0L);
  }
}
