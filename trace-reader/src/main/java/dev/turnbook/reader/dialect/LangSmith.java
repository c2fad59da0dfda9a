package dev.turnbook.reader.dialect;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.reader.shape.AppValues;
import dev.turnbook.reader.shape.Utterance;
import dev.turnbook.shared.message.Role;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** LangSmith's SDKs in their OpenTelemetry mode. Inputs and outputs are always JSON objects. */
record LangSmith(SpanFields fields) implements Dialect {
  private static final String INPUT = "gen_ai.prompt";
  private static final String OUTPUT = "gen_ai.completion";
  private static final String USAGE = "langsmith.usage_metadata";

  @Override
  public @Nullable Activity activity() {
    String kind = requireNonNullElse(fields.nameOrId("langsmith.span.kind"), "");
    return switch (kind.toLowerCase(Locale.ROOT)) {
      case "llm" -> Activity.MODEL;
      case "tool" -> Activity.TOOL;
      case "retriever" -> Activity.RETRIEVAL;
      case "embedding", "prompt", "parser" -> Activity.CHORE;
      case "chain" -> Activity.OTHER;
      default -> null;
    };
  }

  @Override
  public @Nullable JsonNode input(Activity activity) {
    JsonNode input = unwrapped(INPUT, "input");
    return input == null ? null : AppValues.arguments(input);
  }

  @Override
  public @Nullable JsonNode output(Activity activity) {
    return unwrapped(OUTPUT, "outputs", "output");
  }

  @Override
  public @Nullable List<Utterance> inputMessages(Activity activity) {
    return UtteranceReader.fromValue(fields, INPUT, input(activity), Role.USER, activity);
  }

  @Override
  public @Nullable List<Utterance> outputMessages(Activity activity) {
    return UtteranceReader.fromValue(fields, OUTPUT, output(activity), Role.ASSISTANT, activity);
  }

  @Override
  public boolean isFreeForm() {
    return fields.has(INPUT) || fields.has(OUTPUT);
  }

  @Override
  public @Nullable Long tokens(TokenKind kind) {
    return UsageValues.countIn(
        fields,
        USAGE,
        switch (kind) {
          case INPUT -> "/input_tokens";
          case OUTPUT -> "/output_tokens";
          case CACHED -> "/input_token_details/cache_read";
          case CACHE_WRITE -> "/input_token_details/cache_creation";
          case REASONING -> "/output_token_details/reasoning";
        });
  }

  @Override
  public @Nullable BigDecimal cost() {
    return UsageValues.toCost(fields.object(USAGE).path("total_cost"));
  }

  /** LangSmith gives a failed run the status OK and an exception event. */
  @Override
  public @Nullable String error() {
    return fields.has("langsmith.span.kind") ? SpanStatus.thrown(fields) : null;
  }

  /** LangSmith wraps a value that is no object in an object with one key. */
  private @Nullable JsonNode unwrapped(String key, String... wrappers) {
    JsonNode value = fields.json(key);
    for (String wrapper : wrappers) {
      if (value != null && value.size() == 1 && value.has(wrapper)) {
        return value.get(wrapper);
      }
    }
    return value;
  }
}
