package dev.turnbook.quality.models;

import dev.turnbook.command.http.body.JsonBody;
import dev.turnbook.shared.failure.Refusal;
import tools.jackson.databind.JsonNode;

/** The model that a request names, and the id of the connection that reaches it. */
public record ModelChoice(String integration, String model) {
  public static final int MAX_NAME = 200;

  /** Reasoning models spend output tokens before they answer. */
  public static final int MAX_OUTPUT_TOKENS = 4000;

  public ModelChoice {
    model = checkedName(model);
  }

  public static ModelChoice read(JsonBody body) {
    return new ModelChoice(body.text("integration"), body.text("model"));
  }

  /** A model's name without the spaces around it. */
  public static String checkedName(String typed) {
    String name = typed.strip();
    if (name.isEmpty()
        || name.length() > MAX_NAME
        || name.chars().anyMatch(Character::isISOControl)) {
      throw Refusal.invalid("model must be one line of 1 to %d characters".formatted(MAX_NAME));
    }
    return name;
  }

  public ModelRequest forJson(String instructions, String text, JsonNode schema) {
    return ModelRequest.forJson(model, instructions, text, schema, MAX_OUTPUT_TOKENS);
  }
}
