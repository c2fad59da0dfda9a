package dev.turnbook.application.alerts;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A rule as the API shows it.
 *
 * @param secret only in the answer that makes a rule of the standard format
 */
record AlertView(
    String id,
    String name,
    Metric metric,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Double above,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Double below,
    int windowMinutes,
    int minTurns,
    Map<String, String> filter,
    MessageFormat format,
    String receiver,
    Instant createdAt,
    AlertState state,
    Instant since,
    @Nullable Reading lastCheck,
    @Nullable String checkError,
    AlertRule.Delivery delivery,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String secret) {

  static AlertView of(AlertRule rule) {
    return of(rule, null);
  }

  static AlertView of(AlertRule rule, @Nullable String secret) {
    Condition condition = rule.condition();
    return new AlertView(
        rule.id(),
        rule.name(),
        condition.metric(),
        condition.above() ? condition.threshold() : null,
        condition.above() ? null : condition.threshold(),
        condition.windowMinutes(),
        condition.minTurns(),
        condition.filter().values(),
        rule.format(),
        rule.receiver(),
        rule.createdAt(),
        rule.state(),
        rule.since(),
        rule.reading(),
        rule.checkError(),
        rule.delivery(),
        secret);
  }
}
