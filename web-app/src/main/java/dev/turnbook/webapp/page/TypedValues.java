package dev.turnbook.webapp.page;

import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.failure.Refusal;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;

/** Turns what was typed into a form into values for the API's JSON, which then checks them. */
public final class TypedValues {
  private static final String NUMBER = "-?(\\d{1,15}(\\.\\d{1,15})?|\\.\\d{1,15})";

  private TypedValues() {}

  /** Other text stays text, for the API's check to refuse. */
  public static Object number(String typed) {
    return typed.strip().matches(NUMBER) ? new BigDecimal(typed.strip()) : typed;
  }

  /** Reads one name=value from each line. */
  public static Map<String, String> filter(String lines) {
    Map<String, String> filter = new HashMap<>();
    for (String line : lines.lines().filter(each -> !each.isBlank()).toList()) {
      int equals = line.indexOf('=');
      if (equals < 0) {
        throw RawParameters.refusal("filter", "one name=value on each line", line);
      }
      String name = line.substring(0, equals).strip();
      if (filter.put(name, line.substring(equals + 1).strip()) != null) {
        throw Refusal.invalid("filter has %s more than once".formatted(Refusal.quote(name)));
      }
    }
    return filter;
  }
}
