package dev.turnbook.query.parameters;

import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.json.Times;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The parameters of a query, a form or an MCP tool call, as text. A controller, page or tool parses
 * them into a record at once, and only that record goes further. Each reader is empty for a
 * parameter that is absent, and refuses a value of another form.
 */
public record RawParameters(Map<String, String> values) {

  public RawParameters {
    values = Collections.unmodifiableMap(new LinkedHashMap<>(values));
  }

  /** The refusal of any bad value. {@code text} is null where a required parameter is absent. */
  public static Refusal refusal(String name, String expected, @Nullable String text) {
    return Refusal.invalid(
        name + " must be " + expected + (text == null ? "" : ", not " + Refusal.quote(text)));
  }

  public Optional<String> text(String name) {
    return Optional.ofNullable(values.get(name));
  }

  /** {@code expected} describes the regular expression {@code form} to the caller. */
  public Optional<String> matching(String name, String form, String expected) {
    String text = values.get(name);
    if (text != null && !text.matches(form)) {
      throw refusal(name, expected, text);
    }
    return text(name);
  }

  public Optional<Boolean> flag(String name) {
    return text(name).map(text -> Flags.parse(name, text));
  }

  public <E extends Enum<E>> Optional<E> choice(String name, E[] choices) {
    return text(name).map(text -> Choices.parse(name, text, choices));
  }

  public Optional<Instant> time(String name) {
    return text(name).map(text -> Times.parseQuery(name, text));
  }

  /** A whole number from 0 up. */
  public Optional<Long> wholeNumber(String name, String expected) {
    return matching(name, "\\d{1,18}", expected).map(Long::valueOf);
  }

  /** A whole number between two inclusive bounds, whose digits have the given form. */
  public Optional<Integer> integer(String name, String form, int min, int max, String expected) {
    Optional<Integer> number = matching(name, form, expected).map(Integer::valueOf);
    if (number.filter(value -> value < min || value > max).isPresent()) {
      throw refusal(name, expected, values.get(name));
    }
    return number;
  }

  /** The parameters whose names begin with a prefix, in their order, by the rest of the name. */
  public Map<String, String> under(String prefix) {
    Map<String, String> found = new LinkedHashMap<>();
    values.forEach(
        (name, value) -> {
          if (name.startsWith(prefix)) {
            found.put(name.substring(prefix.length()), value);
          }
        });
    return found;
  }
}
