package dev.turnbook.quality.ask;

import dev.turnbook.quality.models.ModelChoice;
import dev.turnbook.shared.failure.Refusal;

/** A checked question, and whom it is put to. */
public record Question(String text, String integration, String model) {
  public static final int MAX_CHARS = 2000;

  public Question {
    // A form sends a line break as two characters, and counts it as one.
    text = text.replace("\r\n", "\n").strip();

    if (text.isEmpty() || text.length() > MAX_CHARS) {
      throw Refusal.invalid("question must have 1 to %d characters".formatted(MAX_CHARS));
    }
    model = ModelChoice.checkedName(model);
  }
}
