package dev.turnbook.shared.score;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A judgement, and what it is of. The API serves this record, and its JSON is a stored format.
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

  /** How it arrived. */
  public enum Source {
    TRACE,
    API;

    @JsonValue
    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Equal for two scores of one name that name the same target. */
  public List<@Nullable Object> subject() {
    return Arrays.asList(name, traceId, spanId, turnIndex);
  }
}
