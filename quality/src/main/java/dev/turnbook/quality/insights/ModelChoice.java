package dev.turnbook.quality.insights;

import dev.turnbook.command.http.body.JsonBody;
import dev.turnbook.quality.models.ModelRequest;
import dev.turnbook.shared.failure.Refusal;
import tools.jackson.databind.JsonNode;

/** The model that a request names, and the id of the connection that reaches it. */
public record ModelChoice(String integration, String model) {
  private static final int MAX_NAME = 200;

  /** Reasoning models spend output tokens before they answer. */
  private static final int MAX_OUTPUT_TOKENS = 4000;

  public ModelChoice {
    if (model.isBlank() || model.length() > MAX_NAME) {
      throw Refusal.invalid("model must have 1 to %d characters".formatted(MAX_NAME));
    }
  }

  static ModelChoice read(JsonBody body) {
    return new ModelChoice(body.text("integration"), body.text("model").strip());
  }

  ModelRequest forJson(String instructions, String text, JsonNode schema) {
    return ModelRequest.forJson(model, instructions, text, schema, MAX_OUTPUT_TOKENS);
  }
}
