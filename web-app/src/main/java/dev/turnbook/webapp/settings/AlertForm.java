package dev.turnbook.webapp.settings;

import dev.turnbook.application.alerts.AlertRequest;
import dev.turnbook.command.http.outbound.OutboundHosts;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.json.Json;
import dev.turnbook.webapp.page.FieldLabels;
import dev.turnbook.webapp.page.PageQuery;
import dev.turnbook.webapp.page.TypedValues;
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
        typed.get("direction").equals("below") ? "below" : "above",
        TypedValues.number(typed.get("threshold")));
    json.put("windowMinutes", TypedValues.number(typed.get("windowMinutes")));
    if (typed.has("minTurns")) {
      json.put("minTurns", TypedValues.number(typed.get("minTurns")));
    }
    json.put("filter", TypedValues.filter(typed.get("filter")));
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
}
