package dev.turnbook.reader.dialect;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.reader.shape.AppValues;
import dev.turnbook.reader.shape.Utterance;
import dev.turnbook.shared.message.Role;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** MLflow Tracing. Inputs and outputs are a function's arguments and result, always as JSON. */
record Mlflow(SpanFields fields) implements Dialect {
  private static final String INPUT = "mlflow.spanInputs";
  private static final String OUTPUT = "mlflow.spanOutputs";
  private static final String USAGE = "mlflow.chat.tokenUsage";

  @Override
  public @Nullable Activity activity() {
    return switch (requireNonNullElse(fields.nameOrId("mlflow.spanType"), "")) {
      case "AGENT" -> Activity.AGENT;
      case "CHAT_MODEL", "LLM" -> Activity.MODEL;
      case "TOOL" -> Activity.TOOL;
      case "RETRIEVER" -> Activity.RETRIEVAL;
      case "GUARDRAIL" -> Activity.GUARDRAIL;
      case "EMBEDDING", "RERANKER", "PARSER", "MEMORY", "EVALUATOR" -> Activity.CHORE;
      case "CHAIN", "WORKFLOW", "TASK" -> Activity.OTHER;
      default -> null;
    };
  }

  /** Before {@code mlflow.llm.model}, each integration had its own place for the name. */
  @Override
  public @Nullable String model() {
    String named = fields.nameOrId("mlflow.llm.model", "model");
    if (named != null || activity() != Activity.MODEL) {
      return named;
    }
    return Stream.of(
            fields.at(INPUT).path("model"),
            fields.at("invocation_params").path("model"),
            fields.at("invocation_params").path("model_name"),
            fields.at(OUTPUT).path("model"))
        .filter(JsonNode::isString)
        .map(JsonNode::stringValue)
        .findFirst()
        .orElse(null);
  }

  @Override
  public @Nullable String callId() {
    return fields.nameOrId("tool_call_id");
  }

  @Override
  public @Nullable JsonNode input(Activity activity) {
    JsonNode input = fields.json(INPUT);
    return input == null ? null : AppValues.arguments(input);
  }

  @Override
  public @Nullable JsonNode output(Activity activity) {
    return fields.json(OUTPUT);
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

  /**
   * Falls back on the provider's usage: MLflow's summary lacks reasoning tokens, and MLflow 2 has
   * no summary.
   */
  @Override
  public @Nullable Long tokens(TokenKind kind) {
    Long summed = new ProviderUsage(fields, USAGE, fields.object(USAGE)).tokens(kind);
    return summed != null || activity() != Activity.MODEL
        ? summed
        : new ProviderUsage(fields, OUTPUT, fields.at(OUTPUT).path("usage")).tokens(kind);
  }

  @Override
  public @Nullable BigDecimal cost() {
    return UsageValues.toCost(fields.object("mlflow.llm.cost").path("total_cost"));
  }
}
