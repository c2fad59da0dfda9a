package dev.turnbook.application.prices;

import dev.turnbook.shared.failure.Refusal;
import java.util.List;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** A value in a price list, with the path by which a refusal names it. */
record JsonField(String path, JsonNode value) {
  JsonField get(String name) {
    if (!value.isObject()) {
      throw mustBe("an object");
    }
    return new JsonField(path.isEmpty() ? name : path + '.' + name, value.path(name));
  }

  boolean isPresent() {
    return !value.isMissingNode() && !value.isNull();
  }

  List<JsonField> items() {
    if (!value.isArray()) {
      throw mustBe("an array");
    }
    return IntStream.range(0, value.size())
        .mapToObj(i -> new JsonField(path + '[' + i + ']', value.get(i)))
        .toList();
  }

  String text() {
    if (!value.isString() || value.stringValue().isBlank()) {
      throw mustBe("a string that is not empty");
    }
    return value.stringValue();
  }

  Refusal mustBe(String expected) {
    if (!isPresent()) {
      return Refusal.invalid(path + " is missing; it must be " + expected);
    }
    String sent = value.isString() ? "the text " + Refusal.quote(value.stringValue()) : null;
    if (value.isNumber()) {
      sent = Refusal.quote(value.toString());
    }
    return Refusal.invalid(path + " must be " + expected + (sent == null ? "" : ", not " + sent));
  }
}
