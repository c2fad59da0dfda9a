package dev.turnbook.webapp.judges;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Joiner;
import com.google.common.collect.ImmutableMap;
import dev.turnbook.quality.judges.JudgeVersion;
import dev.turnbook.quality.judges.Rubric;
import dev.turnbook.quality.judges.Schedule;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.json.Json;
import dev.turnbook.webapp.page.PageQuery;
import dev.turnbook.webapp.page.TypedValues;
import java.math.BigDecimal;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * A form about a judge. It goes through the API's JSON, so that both have the same checks.
 *
 * @param refusedField the field that {@code error} is about; empty if it is about none
 */
public record JudgeForm(PageQuery typed, String refusedField, @Nullable String error) {
  /** The value of {@code rubric} that stands for a prompt of one's own. */
  public static final String OWN_PROMPT = "own";

  static final PageQuery INITIAL =
      PageQuery.NONE
          .with("maxInputTokens", "30000")
          .with("dailyTokens", "1000000")
          .with("sample", "1")
          .with("quietSeconds", "600");

  private static final Map<String, String> LABELS =
      ImmutableMap.<String, String>builder()
          .put("name", "Name")
          .put("rubric", "Question")
          .put("prompt", "Your question")
          .put("integration", "Connection")
          .put("model", "Model")
          .put("maxInputTokens", "Most tokens of one chat")
          .put("dailyTokens", "Daily budget in tokens")
          .put("sample", "Share of chats")
          .put("sampleWithSignals", "Share of chats with signals")
          .put("quietSeconds", "Quiet time in seconds")
          .put("filter", "Filter")
          .put("version", "Version")
          .put("limit", "Number of chats")
          .put("compareWith", "Compare with reviewers' score")
          .buildOrThrow();

  JudgeForm(PageQuery typed) {
    this(typed, "", null);
  }

  /** A refusal begins with the name of its field. */
  static JudgeForm refused(PageQuery typed, Refusal refusal) {
    String detail = refusal.detail();
    String field = detail.substring(0, Math.max(0, detail.indexOf(' ')));
    return LABELS.containsKey(field)
        ? new JudgeForm(
            typed, field, "“%s”%s.".formatted(LABELS.get(field), detail.substring(field.length())))
        : new JudgeForm(typed, "", detail + '.');
  }

  static PageQuery of(JudgeVersion.Definition definition) {
    Rubric rubric = definition.rubric();
    return PageQuery.NONE
        .with("rubric", rubric == null ? OWN_PROMPT : rubric.label())
        .with("prompt", definition.question())
        .with("integration", definition.integration())
        .with("model", definition.model())
        .with("maxInputTokens", Integer.toString(definition.maxInputTokens()));
  }

  static PageQuery of(Schedule schedule) {
    Double withSignals = schedule.sampleWithSignals();
    return PageQuery.NONE
        .with("dailyTokens", Integer.toString(schedule.dailyTokens()))
        .with("sample", plain(schedule.sample()))
        .with("sampleWithSignals", withSignals == null ? null : plain(withSignals))
        .with("quietSeconds", Integer.toString(schedule.quietSeconds()))
        .with("filter", Joiner.on('\n').withKeyValueSeparator('=').join(schedule.filter()));
  }

  public String label(String field) {
    return requireNonNull(LABELS.get(field));
  }

  public boolean isRefused(String field) {
    return error != null && refusedField.equals(field);
  }

  /** The value of the field's {@code aria-invalid}. */
  public String invalid(String field) {
    return Boolean.toString(isRefused(field));
  }

  public boolean isChosen(String field, String option) {
    return typed.get(field).equals(option);
  }

  byte[] newJudge() {
    ObjectNode json = definitionFields().setAll(scheduleFields());
    return bytes(json.put("name", typed.get("name")).put("draft", !typed.has("live")));
  }

  byte[] definition() {
    return bytes(definitionFields());
  }

  byte[] schedule() {
    return bytes(scheduleFields());
  }

  byte[] trial() {
    ObjectNode json = numbers("version", "limit");
    if (typed.has("compareWith")) {
      json.put("compareWith", typed.get("compareWith").strip());
    }
    return bytes(json.putPOJO("filter", TypedValues.filter(typed.get("filter"))));
  }

  private ObjectNode definitionFields() {
    String asked = isChosen("rubric", OWN_PROMPT) ? "prompt" : "rubric";
    return numbers("maxInputTokens")
        .put(asked, typed.get(asked).replace("\r\n", "\n"))
        .put("integration", typed.get("integration"))
        .put("model", typed.get("model"));
  }

  private ObjectNode scheduleFields() {
    return numbers("dailyTokens", "sample", "quietSeconds")
        .putPOJO(
            "sampleWithSignals",
            typed.has("sampleWithSignals")
                ? TypedValues.number(typed.get("sampleWithSignals"))
                : null)
        .putPOJO("filter", TypedValues.filter(typed.get("filter")));
  }

  private ObjectNode numbers(String... fields) {
    ObjectNode json = Json.OWN.createObjectNode();
    for (String field : fields) {
      json.putPOJO(field, TypedValues.number(typed.get(field)));
    }
    return json;
  }

  private static byte[] bytes(ObjectNode json) {
    return Json.OWN.writeValueAsBytes(json);
  }

  private static String plain(double share) {
    return BigDecimal.valueOf(share).stripTrailingZeros().toPlainString();
  }
}
