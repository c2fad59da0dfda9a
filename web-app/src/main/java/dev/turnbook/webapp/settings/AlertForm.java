package dev.turnbook.webapp.settings;

import dev.turnbook.application.alerts.AlertRequest;
import dev.turnbook.command.http.outbound.OutboundHosts;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.json.Json;
import dev.turnbook.webapp.page.FieldLabels;
import dev.turnbook.webapp.page.PageQuery;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The form for a new rule. It goes through the API's JSON, so that both have the same checks.
 *
 * @param refusedField the field that {@code error} is about; empty if it is about none
 */
public record AlertForm(PageQuery typed, String refusedField, @Nullable String error) {
  static final PageQuery INITIAL = PageQuery.NONE.with("windowMinutes", "30");

  /** A rule for any resolved issue that occurs again. */
  static final PageQuery FOR_REGRESSIONS =
      INITIAL
          .with("name", "A resolved issue is back")
          .with("metric", "regressedIssues")
          .with("threshold", "0")
          .with("windowMinutes", "1440");

  private static final String SCORE = "score.";
  private static final Map<String, String> LABELS =
      Map.of("windowMinutes", "Window in minutes", "minTurns", "Fewest turns", "format", "Send to");
  private static final String NUMBER = "-?(\\d{1,15}(\\.\\d{1,15})?|\\.\\d{1,15})";

  /** The form's field for each name that a refusal can begin with. */
  private static final Map<String, String> FIELDS =
      Map.of(
          "name", "name",
          "metric", "score",
          "above", "threshold",
          "below", "threshold",
          "windowMinutes", "windowMinutes",
          "minTurns", "minTurns",
          "filter", "filter",
          "url", "url");

  /** Keeps what was typed, except the URL, which can be a secret. */
  static AlertForm refused(PageQuery typed, Refusal refusal) {
    String detail = refusal.detail();
    String subject = detail.substring(0, Math.max(0, detail.indexOf(' ')));
    String cause =
        FIELDS.containsKey(subject) ? "This" + detail.substring(subject.length()) + '.' : detail;

    return new AlertForm(
        typed.without("url"),
        FIELDS.getOrDefault(subject, ""),
        FieldLabels.explain(Refusal.invalid(cause), LABELS));
  }

  static AlertRequest read(PageQuery typed, OutboundHosts hosts) {
    String metric = typed.get("metric");
    Map<String, Object> json = new HashMap<>();
    json.put("name", typed.get("name").strip());
    json.put("metric", metric.equals(SCORE) ? SCORE + typed.get("score").strip() : metric);
    json.put(
        typed.get("direction").equals("below") ? "below" : "above", number(typed.get("threshold")));
    json.put("windowMinutes", number(typed.get("windowMinutes")));
    if (typed.has("minTurns")) {
      json.put("minTurns", number(typed.get("minTurns")));
    }
    json.put("filter", filter(typed.get("filter")));
    json.put("url", typed.get("url").strip());
    if (typed.has("format")) {
      json.put("format", typed.get("format"));
    }
    return AlertRequest.parse(Json.OWN.writeValueAsBytes(json), hosts);
  }

  public boolean isRefused(String field) {
    return refusedField.equals(field);
  }

  /** The value of the field's {@code aria-invalid}. */
  public String invalid(String field) {
    return Boolean.toString(isRefused(field));
  }

  public boolean isChosen(String field, String option) {
    return typed.get(field).equals(option);
  }

  /** Other text stays text, for the API's check to refuse. */
  private static Object number(String typed) {
    return typed.strip().matches(NUMBER) ? new BigDecimal(typed.strip()) : typed;
  }

  private static Map<String, String> filter(String lines) {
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
