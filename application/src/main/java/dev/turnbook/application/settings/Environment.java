package dev.turnbook.application.settings;

import dev.turnbook.shared.failure.OperatorError;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Environment variables. An empty one counts as unset. */
public record Environment(Map<String, String> variables) {

  public Optional<String> get(String name) {
    return Optional.ofNullable(variables.get(name))
        .map(String::strip)
        .filter(value -> !value.isEmpty());
  }

  public Environment with(String name, String value) {
    Map<String, String> changed = new HashMap<>(variables);
    changed.put(name, value);
    return new Environment(changed);
  }

  boolean flag(String name) {
    String text = get(name).orElse("false");
    if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
      throw new OperatorError("%s must be true or false, not \"%s\"".formatted(name, text));
    }
    return Boolean.parseBoolean(text);
  }

  int mebibytes(String name, int fallback) {
    String text = get(name).orElse(Integer.toString(fallback));
    if (!text.matches("[1-9]\\d{0,2}") || Integer.parseInt(text) > 512) {
      throw new OperatorError("%s must be from 1 to 512, not \"%s\"".formatted(name, text));
    }
    return Integer.parseInt(text);
  }

  int port(String name, int fallback) {
    String text = get(name).orElse(Integer.toString(fallback));
    if (!text.matches("\\d{1,5}") || Integer.parseInt(text) > 65535) {
      throw new OperatorError(
          "%s must be a port from 0 to 65535, not \"%s\"".formatted(name, text));
    }
    return Integer.parseInt(text);
  }
}
