package dev.turnbook.application.settings;

import dev.turnbook.shared.failure.OperatorError;
import java.net.URI;
import java.net.URISyntaxException;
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

  /**
   * A scheme, a host and maybe a port. The refusal quotes nothing, as a URL can hold a password.
   */
  Optional<URI> origin(String name) {
    return get(name)
        .map(
            text ->
                parseOrigin(text.replaceFirst("/$", ""))
                    .orElseThrow(
                        () ->
                            new OperatorError(
                                name
                                    + " must be an http or https address with no user, path or query, such as https://turnbook.example.com")));
  }

  private static Optional<URI> parseOrigin(String text) {
    return parseUrl(text).filter(url -> text.matches("(?i)https?://[^/?#@]+"));
  }

  /** Empty for a text that is no URL with a host. */
  static Optional<URI> parseUrl(String text) {
    try {
      return Optional.of(new URI(text))
          .filter(url -> url.getHost() != null && url.getPort() <= 65535);
    } catch (URISyntaxException e) {
      return Optional.empty();
    }
  }

  long count(String name, long fallback) {
    String text = get(name).orElse(Long.toString(fallback));
    if (!text.matches("\\d{1,12}")) {
      throw new OperatorError(
          "%s must be a whole number of at most 12 digits, not \"%s\"".formatted(name, text));
    }
    return Long.parseLong(text);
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
