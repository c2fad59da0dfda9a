package dev.turnbook.command.transcript;

import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.json.Times;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A value in an import's JSON with its path, such as {@code messages[2].role}, for refusals to
 * name.
 */
record ImportField(String path, JsonNode value) {
  ImportField get(String name) {
    return new ImportField(path.isEmpty() ? name : path + '.' + name, value.path(name));
  }

  /** An optional field may be left out or be null. */
  boolean isAbsent() {
    return value.isMissingNode() || value.isNull();
  }

  ObjectNode object() {
    if (value instanceof ObjectNode object) {
      return object;
    }
    throw mustBe("an object");
  }

  List<ImportField> items() {
    if (!value.isArray()) {
      throw mustBe("an array");
    }
    return IntStream.range(0, value.size())
        .mapToObj(i -> new ImportField(path + '[' + i + ']', value.get(i)))
        .toList();
  }

  String text() {
    if (!value.isString()) {
      throw mustBe("a string");
    }
    return value.stringValue();
  }

  String name() {
    if (text().isBlank()) {
      throw Refusal.invalid(path + " must not be empty");
    }
    return text();
  }

  @Nullable Instant optionalTime() {
    if (isAbsent()) {
      return null;
    }
    if (!value.isString()) {
      throw mustBe("a time such as \"2026-03-03T10:00:00Z\"");
    }
    return Times.parse(path, text());
  }

  Refusal mustBe(String expected) {
    String subject = path.isEmpty() ? "The body" : path;
    return Refusal.invalid(
        value.isMissingNode()
            ? "%s is missing; it must be %s".formatted(subject, expected)
            : "%s must be %s, not %s".formatted(subject, expected, found()));
  }

  private String found() {
    return switch (value.getNodeType()) {
      case OBJECT -> "an object";
      case ARRAY -> "an array";
      case STRING -> Refusal.quote(value.stringValue());
      case NUMBER, POJO -> "the number " + value;
      default -> value.toString();
    };
  }
}
