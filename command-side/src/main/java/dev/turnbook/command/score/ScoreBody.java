package dev.turnbook.command.score;

import dev.turnbook.command.http.body.Body;
import dev.turnbook.command.http.body.JsonBody;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.score.Score;
import java.util.HexFormat;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads a posted score, or refuses it with the field and the cause. */
final class ScoreBody {
  private static final int MAX_NAME = 200;
  private static final int MAX_EXPLANATION = 10_000;

  private ScoreBody() {}

  static Score read(Body sent, UnaryOperator<String> mask) {
    JsonBody body =
        JsonBody.read(
            sent, "name", "value", "label", "explanation", "traceId", "spanId", "turnIndex");
    String name = text(body, "name", MAX_NAME);
    if (!body.has("value") && !body.has("label")) {
      throw Refusal.invalid("A score needs a value, a label or both");
    }
    if (body.has("spanId") && body.has("turnIndex")) {
      throw Refusal.invalid("Give spanId or turnIndex, not both");
    }
    if (!body.has("traceId") && (body.has("spanId") || body.has("turnIndex"))) {
      throw Refusal.invalid("spanId and turnIndex need a traceId");
    }
    return new Score(
        mask.apply(name),
        body.has("value") ? body.number("value") : null,
        body.has("label") ? mask.apply(text(body, "label", MAX_NAME)) : null,
        body.has("explanation") && !body.text("explanation").isBlank()
            ? mask.apply(text(body, "explanation", MAX_EXPLANATION))
            : null,
        Score.Source.API,
        hex(body, "traceId", 32),
        hex(body, "spanId", 16),
        body.has("turnIndex") ? body.integer("turnIndex", 0, Integer.MAX_VALUE) : null);
  }

  private static String text(JsonBody body, String field, int max) {
    String text = body.text(field);
    if (text.isBlank() || text.codePointCount(0, text.length()) > max) {
      throw Refusal.invalid(
          "%s must have 1 to %d characters, and not be blank".formatted(field, max));
    }
    return text;
  }

  private static @Nullable String hex(JsonBody body, String field, int digits) {
    if (!body.has(field)) {
      return null;
    }
    String id = body.text(field);
    if (id.length() != digits || !id.chars().allMatch(HexFormat::isHexDigit)) {
      throw Refusal.invalid(
          "%s must be %d hex digits, not %s".formatted(field, digits, Refusal.quote(id)));
    }
    return id.toLowerCase(Locale.ROOT);
  }
}
