package dev.turnbook.shared.score;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A judgement of a conversation, a turn or a step. The API serves this record, and its JSON is a
 * stored format.
 *
 * @param spanId the span that is judged
 * @param turnIndex which of the trace's turns is judged, from 0
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Score(
    String name,
    @Nullable Double value,
    @Nullable String label,
    @Nullable String explanation,
    Source source,
    @Nullable String traceId,
    @Nullable String spanId,
    @Nullable Integer turnIndex) {

  /** Whether the score was found in a trace or posted to the API. */
  public enum Source {
    TRACE,
    API;

    @JsonValue
    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A key that is equal for two scores with the same name and target. */
  public List<@Nullable Object> subject() {
    return Arrays.asList(name, traceId, spanId, turnIndex);
  }
}
