package dev.turnbook.reader.turn;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.turnbook.reader.dialect.VoiceFacts;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.StringNode;

/**
 * One thing that the agent did in a turn. The API serves this record as it is.
 *
 * @param spanId absent on a tool call that is known only from the model's messages
 * @param input JSON where the sender encoded JSON, else text; JSON null when none was sent. Where a
 *     step is served without its values, input and output are missing nodes and are not written.
 * @param usage what the step's own span reports; absent when that is nothing
 * @param speech only on a speech step that a provider would bill
 * @param callId the id that the sender gave a tool call
 * @param preamble what the assistant said to the user just before a tool call
 */
public record Step(
    Kind kind,
    String name,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String spanId,
    Instant startedAt,
    Instant endedAt,
    @JsonInclude(value = JsonInclude.Include.CUSTOM, valueFilter = LeftOut.class) JsonNode input,
    @JsonInclude(value = JsonInclude.Include.CUSTOM, valueFilter = LeftOut.class) JsonNode output,
    @Nullable String error,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String model,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Usage usage,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Speech speech,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String callId,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String preamble) {
  static final Comparator<Step> IN_TIME_ORDER =
      Comparator.comparing(Step::startedAt).thenComparing(Step::endedAt);

  /** A Jackson value filter, which leaves out the values that it equals: missing nodes. */
  private static final class LeftOut {
    @Override
    public boolean equals(@Nullable Object value) {
      return value instanceof MissingNode;
    }

    @Override
    public int hashCode() {
      return 0;
    }
  }

  public enum Kind {
    LLM,
    TOOL,
    RETRIEVAL,
    GUARDRAIL,
    STT,
    TTS;

    @JsonValue
    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static Step of(VoiceFacts.Retrieval search, String spanId, Instant start) {
    return new Step(
        Kind.RETRIEVAL,
        "knowledge_base",
        spanId,
        start,
        start.plusMillis(search.ms()),
        StringNode.valueOf(search.query()),
        search.found(),
        null,
        null,
        null,
        null,
        null,
        null);
  }

  @JsonProperty(access = JsonProperty.Access.READ_ONLY)
  public long durationMs() {
    return Duration.between(startedAt, endedAt).toMillis();
  }

  public Step withValues(JsonNode otherInput, JsonNode otherOutput) {
    return copy(endedAt, otherInput, otherOutput, error, preamble);
  }

  public Step withUsage(@Nullable Usage other) {
    return new Step(
        kind, name, spanId, startedAt, endedAt, input, output, error, model, other, speech, callId,
        preamble);
  }

  Step withDuration(long ms) {
    return copy(startedAt.plusMillis(ms), input, output, error, preamble);
  }

  Step withResult(JsonNode result, @Nullable String failure) {
    return copy(endedAt, input, result, error == null ? failure : error, preamble);
  }

  Step withPreamble(@Nullable String words) {
    return copy(endedAt, input, output, error, words);
  }

  private Step copy(
      Instant end, JsonNode in, JsonNode out, @Nullable String failure, @Nullable String words) {
    return new Step(
        kind, name, spanId, startedAt, end, in, out, failure, model, usage, speech, callId, words);
  }
}
