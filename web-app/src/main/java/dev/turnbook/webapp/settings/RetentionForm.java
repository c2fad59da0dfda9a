package dev.turnbook.webapp.settings;

import dev.turnbook.command.privacy.retention.RetentionPolicy;
import dev.turnbook.shared.json.Json;
import dev.turnbook.webapp.page.PageQuery;
import java.util.Map;
import java.util.Objects;
import tools.jackson.databind.node.ObjectNode;

/** A retention policy as a form's fields, which are named by their paths in the API's JSON. */
final class RetentionForm {
  static final Map<String, String> LABELS =
      Map.of(
          "traceDays",
          "Days to keep traces",
          "transcriptDays",
          "Days to keep transcripts",
          "attributes.names",
          "Attribute names",
          "attributes.days",
          "Days to keep these attributes",
          "keepLonger",
          "Keep some traces longer",
          "keepLonger.days",
          "Days to keep these traces",
          "failed: true",
          "Traces that failed",
          "keepLonger.slowerThanMs",
          "Slower than",
          "slowerThanMs",
          "Slower than");

  private RetentionForm() {}

  static PageQuery of(RetentionPolicy policy) {
    PageQuery form =
        PageQuery.NONE
            .with("traceDays", Objects.toString(policy.traceDays(), ""))
            .with("transcriptDays", Objects.toString(policy.transcriptDays(), ""));
    RetentionPolicy.EarlyAttributes early = policy.attributes();
    if (early != null) {
      form =
          form.with("attributes.names", String.join("\n", early.names()))
              .with("attributes.days", String.valueOf(early.days()));
    }
    RetentionPolicy.KeepLonger longer = policy.keepLonger();
    return longer == null
        ? form
        : form.with("keepLonger.days", String.valueOf(longer.days()))
            .with("keepLonger.failed", longer.failed() ? "true" : null)
            .with("keepLonger.slowerThanMs", Objects.toString(longer.slowerThanMs(), ""));
  }

  /** Goes through the API's JSON, so that both have the same checks. */
  static RetentionPolicy read(PageQuery form) {
    ObjectNode json = Json.OWN.createObjectNode();
    form.values()
        .forEach(
            (field, typed) -> {
              int dot = field.indexOf('.');
              ObjectNode parent = dot < 0 ? json : json.withObjectProperty(field.substring(0, dot));
              parent.set(
                  field.substring(dot + 1), Json.OWN.valueToTree(value(field, typed.strip())));
            });
    return RetentionPolicy.read(Json.OWN.writeValueAsBytes(json));
  }

  private static Object value(String field, String typed) {
    return switch (field) {
      case "attributes.names" ->
          typed
              .replace(',', '\n')
              .lines()
              .map(String::strip)
              .filter(name -> !name.isEmpty())
              .toList();
      case "keepLonger.failed" -> typed.equals("true");
      default -> typed.matches("\\d{1,18}") ? Long.valueOf(typed) : typed;
    };
  }
}
