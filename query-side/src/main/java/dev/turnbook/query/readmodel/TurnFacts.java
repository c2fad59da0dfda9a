package dev.turnbook.query.readmodel;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.turnbook.reader.turn.Step;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.reader.turn.Usage;
import dev.turnbook.shared.payload.Sha256;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What analytics needs of a turn besides its outline.
 *
 * @param flagged whether something of it could not be read
 */
public record TurnFacts(
    Instant endedAt,
    Usage usage,
    boolean flagged,
    boolean hasWords,
    long failedSteps,
    List<Call> models,
    List<Call> tools) {
  private static final int MAX_NAME = 200;

  /**
   * One model call or tool call.
   *
   * @param millis absent when the call has no span of its own
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Call(
      @Nullable String name, @Nullable Long millis, boolean failed, @Nullable Usage usage) {}

  static TurnFacts of(Turn turn) {
    List<Call> models = new ArrayList<>();
    List<Call> tools = new ArrayList<>();
    for (Step step : turn.steps()) {
      if (step.kind() == Step.Kind.LLM) {
        models.add(call(step.model(), step));
      } else if (step.kind() == Step.Kind.TOOL) {
        tools.add(call(step.name(), step));
      }
    }
    return new TurnFacts(
        turn.endedAt(),
        turn.usage(),
        !turn.flags().isEmpty(),
        turn.hasWords(),
        turn.steps().stream().filter(step -> step.error() != null).count(),
        models,
        tools);
  }

  /** A name as the key of its group. A digest keeps long names apart that begin alike. */
  public static String groupKey(String name) {
    String start = shortened(name);
    return start.equals(name) ? name : start + Sha256.hex(name.getBytes(UTF_8)).substring(0, 8);
  }

  /** The start of a long text. */
  public static String shortened(String name) {
    return name.codePointCount(0, name.length()) <= MAX_NAME
        ? name
        : name.substring(0, name.offsetByCodePoints(0, MAX_NAME)) + "…";
  }

  private static Call call(@Nullable String name, Step step) {
    return new Call(
        name == null ? null : groupKey(name),
        step.spanId() == null ? null : step.durationMs(),
        step.error() != null,
        step.usage());
  }
}
