package dev.turnbook.reader.dialect;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.reader.shape.Utterance;
import dev.turnbook.shared.message.Role;
import io.opentelemetry.proto.trace.v1.Status;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Genkit's flows, agents, prompts and actions. */
record Genkit(SpanFields fields) implements Dialect {
  private static final String INPUT = "genkit:input";
  private static final String OUTPUT = "genkit:output";

  @Override
  public Activity activity() {
    return switch (kind()) {
      case "agent" -> Activity.AGENT;
      case "model" -> Activity.MODEL;
      case "tool", "tool.v2" -> Activity.TOOL;
      case "retriever" -> Activity.RETRIEVAL;
      case "embedder", "indexer", "reranker", "evaluator", "promptTemplate" -> Activity.CHORE;
      default -> Activity.OTHER;
    };
  }

  @Override
  public @Nullable String name(Activity activity) {
    return fields.nameOrId("genkit:name");
  }

  @Override
  public @Nullable String model() {
    return activity() == Activity.MODEL ? fields.nameOrId("genkit:name") : null;
  }

  @Override
  public @Nullable JsonNode input(Activity activity) {
    return isFreeForm() ? fields.json(INPUT) : null;
  }

  @Override
  public @Nullable JsonNode output(Activity activity) {
    return isFreeForm() ? fields.json(OUTPUT) : null;
  }

  @Override
  public @Nullable List<Utterance> inputMessages(Activity activity) {
    return UtteranceReader.fromValue(fields, INPUT, input(activity), Role.USER, activity);
  }

  @Override
  public @Nullable List<Utterance> outputMessages(Activity activity) {
    return UtteranceReader.fromValue(fields, OUTPUT, output(activity), Role.ASSISTANT, activity);
  }

  /**
   * False for the spans of {@code generate} and {@code send}, which only repeat their model calls.
   */
  @Override
  public boolean isFreeForm() {
    return !kind().equals("util") && !kind().equals("helper");
  }

  @Override
  public @Nullable Long tokens(TokenKind kind) {
    if (activity() != Activity.MODEL) {
      return null;
    }
    return switch (kind) {
      case INPUT -> count("inputTokens");
      case OUTPUT -> outputWithThoughts();
      case CACHED -> count("cachedContentTokens");
      case REASONING -> count("thoughtsTokens");
      case CACHE_WRITE -> null;
    };
  }

  @Override
  public @Nullable String error() {
    boolean hasStatus =
        fields.span().otlp().getStatus().getCode() == Status.StatusCode.STATUS_CODE_ERROR;
    return !hasStatus && "error".equals(fields.nameOrId("genkit:state"))
        ? requireNonNullElse(SpanStatus.thrown(fields), "error")
        : null;
  }

  /**
   * Gemini counts thoughts beside the output, and other providers within it. The total tells which.
   */
  private @Nullable Long outputWithThoughts() {
    Long output = count("outputTokens");
    if (output == null) {
      return null;
    }
    long both = output + requireNonNullElse(count("thoughtsTokens"), 0L);
    long input = requireNonNullElse(count("inputTokens"), 0L);
    return requireNonNullElse(count("totalTokens"), Long.MAX_VALUE) >= input + both ? both : output;
  }

  private @Nullable Long count(String name) {
    return UsageValues.count(fields, OUTPUT, fields.at(OUTPUT).path("usage").path(name));
  }

  private String kind() {
    return requireNonNullElse(fields.nameOrId("genkit:metadata:subtype", "genkit:type"), "");
  }
}
