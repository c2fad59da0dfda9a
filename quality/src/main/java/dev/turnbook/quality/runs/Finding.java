package dev.turnbook.quality.runs;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.turnbook.quality.suites.Assertion;
import dev.turnbook.shared.score.Evidence;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What came of one assertion. Its JSON is a stored format.
 *
 * @param turn the turn that decided it, from 1
 * @param spanId with {@code traceId}, the step that decided it
 * @param evidence a judge's quotes. Turn N has the messages 2N - 2 and 2N - 1.
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Finding(
    Assertion assertion,
    ResultState state,
    String detail,
    @Nullable Integer turn,
    @Nullable String traceId,
    @Nullable String spanId,
    @Nullable List<Evidence> evidence) {
  static Finding of(Assertion assertion, ResultState state, String detail) {
    return new Finding(assertion, state, detail, null, null, null, null);
  }

  Finding inTurn(int number) {
    return new Finding(assertion, state, detail, number, traceId, spanId, evidence);
  }

  Finding atStep(@Nullable String trace, @Nullable String span) {
    return new Finding(assertion, state, detail, turn, trace, span, evidence);
  }

  @JsonProperty(access = JsonProperty.Access.READ_ONLY)
  public String description() {
    return assertion.describe();
  }
}
