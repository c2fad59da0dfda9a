package dev.turnbook.quality.judges;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.turnbook.command.http.body.JsonBody;
import dev.turnbook.quality.models.ModelChoice;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.failure.Refusal;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that decides a judge's verdicts. A version never changes.
 *
 * @param number from 1
 */
public record JudgeVersion(int number, @JsonUnwrapped Definition definition, Instant createdAt) {
  /**
   * What is asked, and of whom. It has a rubric or a prompt.
   *
   * @param maxInputTokens a longer conversation is shortened
   */
  public record Definition(
      @Nullable Rubric rubric,
      @Nullable String prompt,
      String integration,
      String model,
      int maxInputTokens) {
    public static final List<String> FIELDS =
        List.of("rubric", "prompt", "integration", "model", "maxInputTokens");
    private static final int DEFAULT_INPUT_TOKENS = 30_000;
    private static final int MAX_PROMPT = 20_000;

    /** A field that is left out is as in {@code earlier}, if there is one. */
    public static Definition read(JsonBody body, @Nullable Definition earlier) {
      boolean asksAnew = earlier == null || body.has("rubric") || body.has("prompt");
      if (asksAnew && body.has("rubric") == body.has("prompt")) {
        throw Refusal.invalid("Give either rubric or prompt");
      }
      Rubric rubric = body.has("rubric") ? rubric(body.text("rubric")) : null;
      String prompt = body.has("prompt") ? body.text("prompt", MAX_PROMPT) : null;
      return new Definition(
          earlier == null || asksAnew ? rubric : earlier.rubric,
          earlier == null || asksAnew ? prompt : earlier.prompt,
          earlier == null || body.has("integration")
              ? body.text("integration")
              : earlier.integration,
          earlier == null || body.has("model")
              ? ModelChoice.checkedName(body.text("model"))
              : earlier.model,
          body.has("maxInputTokens")
              ? body.integer("maxInputTokens", 1000, 1_000_000)
              : earlier == null ? DEFAULT_INPUT_TOKENS : earlier.maxInputTokens);
    }

    public String question() {
      return rubric != null ? rubric.question() : requireNonNull(prompt);
    }

    private static Rubric rubric(String label) {
      List<String> labels = Stream.of(Rubric.values()).map(Rubric::label).toList();
      if (!labels.contains(label)) {
        throw RawParameters.refusal("rubric", "one of " + String.join(", ", labels), label);
      }
      return List.of(Rubric.values()).get(labels.indexOf(label));
    }
  }
}
