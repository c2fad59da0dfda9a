package dev.turnbook.quality.ask;

import dev.turnbook.shared.failure.Refusal;

/** A checked question, and whom it is put to. */
public record Question(String text, String integration, String model) {
  public static final int MAX_CHARS = 2000;
  public static final int MAX_MODEL_CHARS = 200;

  public Question {
    // A form sends a line break as two characters, and counts it as one.
    text = text.replace("\r\n", "\n").strip();
    model = model.strip();
    if (text.isEmpty() || text.length() > MAX_CHARS) {
      throw Refusal.invalid("question must have 1 to %d characters".formatted(MAX_CHARS));
    }
    if (model.isEmpty()
        || model.length() > MAX_MODEL_CHARS
        || model.chars().anyMatch(Character::isISOControl)) {
      throw Refusal.invalid(
          "model must be one line of 1 to %d characters".formatted(MAX_MODEL_CHARS));
    }
  }
}
