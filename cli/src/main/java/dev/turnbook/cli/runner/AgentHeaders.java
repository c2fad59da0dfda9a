package dev.turnbook.cli.runner;

import com.google.common.base.CharMatcher;
import dev.turnbook.application.settings.Environment;
import dev.turnbook.shared.failure.OperatorError;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Reads the headers that go to an agent. No refusal quotes a value, which may be a secret. */
public final class AgentHeaders {
  private static final Pattern NAME = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");

  /** The HTTP client sets these itself, or would silently drop them. */
  private static final Pattern RESERVED =
      Pattern.compile(
          "(?i)connection|content-length|content-transfer-encoding|host|keep-alive|origin|trailer"
              + "|transfer-encoding|upgrade|via|sec-.*|access-control-request-.*");

  private AgentHeaders() {}

  /** {@code typed} are like "Name: value", and {@code fromEnvironment} like "Name=VARIABLE". */
  public static Map<String, String> of(
      List<String> typed, List<String> fromEnvironment, Environment environment) {
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (String header : typed) {
      String[] parts = split(header, ":", "--header must look like 'Name: value'.");
      add(headers, parts[0], parts[1].strip());
    }
    for (String header : fromEnvironment) {
      String[] parts = split(header, "=", "--header-env must look like Name=VARIABLE.");
      String unset =
          "The variable that --header-env names for %s is empty or not set.".formatted(parts[0]);
      add(headers, parts[0], environment.get(parts[1]).orElseThrow(() -> new OperatorError(unset)));
    }
    return headers;
  }

  private static String[] split(String header, String separator, String form) {
    String[] parts = header.split(separator, 2);
    if (parts.length < 2 || !NAME.matcher(parts[0]).matches()) {
      throw new OperatorError(form);
    }
    return parts;
  }

  private static void add(Map<String, String> headers, String name, String value) {
    if (RESERVED.matcher(name).matches()) {
      throw new OperatorError("The header %s cannot be set.".formatted(name));
    }
    if (!CharMatcher.inRange(' ', '~').matchesAllOf(value)) {
      throw new OperatorError("The header %s must be one line of ASCII.".formatted(name));
    }
    if (headers.put(name, value) != null) {
      throw new OperatorError("The header %s is given twice.".formatted(name));
    }
  }
}
