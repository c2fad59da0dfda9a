package dev.turnbook.reader.turn;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.reader.shape.Piece;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;

/**
 * One use of a tool, pieced together from the messages that mention it and the span that ran it.
 */
final class ToolUse {
  /** Where a use first showed. */
  enum Source {
    /** In a span's output, or as a span of its own. */
    THIS_TRACE,
    /** In an input alone, so it was asked for in a span that is elsewhere. */
    EARLIER_CALL,
    /** In an input, after a question that had been answered already. */
    EARLIER_TURN
  }

  private final Piece.Call call;
  private final Instant askedAt;
  private final Source source;
  private @Nullable String preamble;
  private JsonNode result = NullNode.getInstance();
  private @Nullable Instant answeredAt;
  private @Nullable Step run;

  ToolUse(Piece.Call call, Instant askedAt, Source source) {
    this.call = call;
    this.askedAt = askedAt;
    this.source = source;
  }

  static Piece.Call callOf(Step step) {
    return new Piece.Call(step.callId(), step.name(), step.input());
  }

  Piece.Call call() {
    return call;
  }

  Source source() {
    return source;
  }

  boolean isAnswered() {
    return answeredAt != null;
  }

  boolean hasRun() {
    return run != null;
  }

  void introduce(@Nullable String words) {
    if (preamble == null) {
      preamble = words;
    }
  }

  void answer(JsonNode value, Instant at) {
    if (answeredAt == null) {
      result = value;
      answeredAt = at;
    }
  }

  void ranAs(Step step) {
    run = step;
    introduce(step.preamble());
  }

  /** The span's own values go first. Without a span, it ran between the call and the answer. */
  Step toStep() {
    if (run != null) {
      return new Step(
          Step.Kind.TOOL,
          run.name(),
          run.spanId(),
          run.startedAt(),
          run.endedAt(),
          run.input().isNull() ? call.arguments() : run.input(),
          run.output().isNull() ? result : run.output(),
          run.error(),
          run.callId() == null ? call.id() : run.callId(),
          preamble);
    }
    Instant end = requireNonNullElse(answeredAt, askedAt);
    // JavaScript rounds start times down, so the answer can seem to come first.
    Instant start = end.isBefore(askedAt) ? end : askedAt;
    return new Step(
        Step.Kind.TOOL,
        call.name(),
        null,
        start,
        end,
        call.arguments(),
        result,
        null,
        call.id(),
        preamble);
  }
}
