package dev.turnbook.quality.suites;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.base.CaseFormat;
import dev.turnbook.command.http.body.JsonBody;
import dev.turnbook.query.signals.SignalKind;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.json.Json;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Something that must hold of a test. Its JSON is a stored format.
 *
 * @param value a tool's name, a text, a kind of signal or a judge's name
 * @param atLeast the lowest value of a judge's verdict that passes
 * @param turn from 1; absent when it is about the whole chat
 */
public record Assertion(Kind kind, String value, @Nullable Double atLeast, @Nullable Integer turn) {
  static final String[] FIELDS =
      Stream.concat(Stream.of(Kind.values()).map(Kind::field), Stream.of("atLeast", "turn"))
          .toArray(String[]::new);

  private static final int MAX_VALUE = 2000;

  public enum Kind {
    TOOL_CALLED,
    TOOL_NOT_CALLED,
    REPLY_CONTAINS,
    NO_SIGNAL,
    JUDGE;

    /** Its field in JSON, such as {@code toolCalled}. */
    public String field() {
      return CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_CAMEL, name());
    }
  }

  static Assertion read(JsonBody body) {
    List<Kind> kinds = Stream.of(Kind.values()).filter(kind -> body.has(kind.field())).toList();
    if (kinds.size() != 1) {
      throw Refusal.invalid(
          "%s needs exactly one of toolCalled, toolNotCalled, replyContains, noSignal and judge"
              .formatted(body.subject()));
    }
    Kind kind = kinds.get(0);
    String value = body.text(kind.field(), MAX_VALUE).strip();
    if (kind == Kind.NO_SIGNAL) {
      SignalKind.parse(body.name(kind.field()), value);
    }
    if (kind != Kind.JUDGE) {
      if (body.has("atLeast")) {
        throw Refusal.invalid(body.name("atLeast") + " goes only with judge");
      }
      return new Assertion(
          kind,
          value,
          null,
          body.has("turn") ? body.integer("turn", 1, CaseRequest.MAX_MESSAGES) : null);
    }
    if (body.has("turn")) {
      throw Refusal.invalid(
          body.name("turn") + " does not go with judge, which reads the whole chat");
    }
    double atLeast = body.number("atLeast");
    if (atLeast < 0 || atLeast > 1) {
      throw Refusal.invalid(body.name("atLeast") + " must be from 0 to 1");
    }
    return new Assertion(kind, value, atLeast, null);
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static Assertion stored(JsonNode json) {
    return read(JsonBody.parse(Json.OWN.writeValueAsBytes(json), FIELDS));
  }

  @JsonValue
  ObjectNode written() {
    ObjectNode json = Json.OWN.createObjectNode().put(kind.field(), value);
    if (atLeast != null) {
      json.put("atLeast", atLeast);
    }
    return turn == null ? json : json.put("turn", turn);
  }

  public boolean needsTraces() {
    return kind != Kind.REPLY_CONTAINS;
  }

  /** What must hold, as a sentence without its full stop. */
  public String describe() {
    String claim =
        switch (kind) {
          case TOOL_CALLED -> "The tool %s is called".formatted(value);
          case TOOL_NOT_CALLED -> "The tool %s is not called".formatted(value);
          case REPLY_CONTAINS -> "A reply contains \"%s\"".formatted(value);
          case NO_SIGNAL -> "There is no %s signal".formatted(value);
          case JUDGE -> "The judge %s gives at least %s".formatted(value, atLeast);
        };
    return turn == null ? claim : claim + " in turn " + turn;
  }
}
