package dev.turnbook.quality.models;

import dev.turnbook.shared.json.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One call of a model.
 *
 * @param answerSchema the JSON Schema of the answer's text; null for free text
 */
public record ModelRequest(
    String model,
    String instructions,
    List<Turn> turns,
    List<Tool> tools,
    @Nullable JsonNode answerSchema,
    int maxOutputTokens) {
  /** Fewer than any common tokenizer needs on prose, so that an estimate errs on the high side. */
  public static final int BYTES_PER_TOKEN = 3;

  private static final long TOKENS_OF_FRAMING = 100;

  /** What was said so far. */
  public sealed interface Turn {}

  /** A message to the model. */
  public record Asked(String text) implements Turn {}

  /** An earlier reply of the model, with a result for each of its tool calls. */
  public record Answered(ModelReply reply, List<String> results) implements Turn {}

  /** A tool that the model may call. */
  public record Tool(String name, String description, JsonNode parameters) {}

  /** A single message that asks for JSON. */
  public static ModelRequest forJson(
      String model, String instructions, String text, JsonNode schema, int maxOutputTokens) {
    return new ModelRequest(
        model, instructions, List.of(new Asked(text)), List.of(), schema, maxOutputTokens);
  }

  public long estimatedInputTokens() {
    return TOKENS_OF_FRAMING + Json.OWN.writeValueAsBytes(this).length / BYTES_PER_TOKEN;
  }

  public ModelReply.Tokens most() {
    return new ModelReply.Tokens(estimatedInputTokens(), maxOutputTokens);
  }

  /** What a budget must hold before the call. */
  public long mostTokens() {
    return most().total();
  }

  /** What the call is charged: the provider's count, or its most where there is none. */
  public ModelReply.Tokens charge(ModelReply reply) {
    return reply.tokens().total() > 0 ? reply.tokens() : most();
  }

  /** A failed call that may have been billed, but gave no count, is charged its most. */
  public ModelReply.Tokens charge(ModelFailure failure) {
    boolean wasAnswered = failure.kind() == ModelFailure.Kind.BAD_ANSWER;
    return failure
        .tokens()
        .filter(counted -> counted.total() > 0 || !wasAnswered)
        .orElseGet(this::most);
  }
}
