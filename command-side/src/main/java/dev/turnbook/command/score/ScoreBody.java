package dev.turnbook.command.score;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.command.http.body.JsonBody;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.score.Score;
import dev.turnbook.shared.score.Target;
import java.util.function.UnaryOperator;

/** Reads a posted score, or refuses it with the field and the cause. */
public final class ScoreBody {
  /** The most characters of a score's name or label. */
  public static final int MAX_NAME = 200;

  /** The most characters of an explanation or a comment. */
  public static final int MAX_TEXT = 10_000;

  private ScoreBody() {}

  static JsonBody parse(byte[] json) {
    return JsonBody.parse(
        json,
        "name",
        "value",
        "label",
        "explanation",
        "traceId",
        "spanId",
        "turnIndex",
        "messageIndex",
        "readVersion");
  }

  static Score read(JsonBody body, UnaryOperator<String> mask) {
    String name = name(body, "name");
    if (!body.has("value") && !body.has("label")) {
      throw Refusal.invalid("A score needs a value, a label or both");
    }
    Target target = Targets.of(body);
    return new Score(
        mask.apply(name),
        body.has("value") ? body.number("value") : null,
        body.has("label") ? mask.apply(text(body, "label", MAX_NAME)) : null,
        body.has("explanation") && !body.text("explanation").isBlank()
            ? mask.apply(text(body, "explanation", MAX_TEXT))
            : null,
        Score.Source.API,
        target.traceId(),
        target.spanId(),
        target.turnIndex());
  }

  /** A field that names a score. */
  public static String name(JsonBody body, String field) {
    String name = text(body, field, MAX_NAME);
    // No path can hold these, so the score could never be withdrawn.
    if (name.indexOf('\0') >= 0 || !UTF_8.newEncoder().canEncode(name)) {
      throw Refusal.invalid(field + " must not hold U+0000 or half of a surrogate pair");
    }
    return name;
  }

  static String text(JsonBody body, String field, int max) {
    String text = body.text(field);
    if (text.isBlank() || text.codePointCount(0, text.length()) > max) {
      throw Refusal.invalid(
          "%s must have 1 to %d characters, and not be blank".formatted(field, max));
    }
    return text;
  }
}
