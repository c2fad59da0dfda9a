package dev.turnbook.reader.turn;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.reader.shape.Piece;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;

/**
 * One use of a tool, pieced together from the messages that mention it and the span that ran it.
 */
final class ToolUse {
  /** Where a use was first seen. */
  enum Source {
    /** In a span's output, or as a span of its own. */
    THIS_TRACE,
    /** Only in a span's input, so a model call in another trace asked for it. */
    EARLIER_CALL,
    /** In a span's input, after a question that had been answered already. */
    EARLIER_TURN
  }

  private Piece.ToolCall call;
  private final Instant askedAt;
  private final Source source;
  private @Nullable String preamble;
  private JsonNode result = NullNode.getInstance();
  private @Nullable String error;
  private @Nullable Instant answeredAt;
  private @Nullable Step run;
  private @Nullable Step pause;

  ToolUse(Piece.ToolCall call, Instant askedAt, Source source) {
    this.call = call;
    this.askedAt = askedAt;
    this.source = source;
  }

  static Piece.ToolCall callOf(Step step) {
    return new Piece.ToolCall(step.callId(), step.name(), step.input());
  }

  Piece.ToolCall call() {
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

  boolean wasPaused() {
    return pause != null;
  }

  /** Whether no message holds the result, and no span shows how the tool ended. */
  boolean isOpen() {
    return !isAnswered() && (run == null || (run.output().isNull() && run.error() == null));
  }

  /** Switches to the id by which the tool's result refers to the tool call. */
  void rename(String id) {
    call = new Piece.ToolCall(id, call.name(), call.arguments());
  }

  /**
   * Fills in the arguments from a later mention. Some senders record a streamed tool call without
   * them.
   */
  void fillInArguments(Piece.ToolCall mention) {
    JsonNode known = call.arguments();
    boolean lacking = known.isNull() || (known.isObject() && known.isEmpty());
    if (lacking && mention.name().equals(call.name()) && !mention.arguments().isNull()) {
      call = new Piece.ToolCall(call.id(), call.name(), mention.arguments());
    }
  }

  @Nullable String preamble() {
    return preamble;
  }

  void notePreamble(@Nullable String words) {
    if (preamble == null) {
      preamble = words;
    }
  }

  void answer(Piece.ToolResult answer, Instant at) {
    if (answeredAt == null) {
      result = answer.value();
      answeredAt = at;
    }
    if (error == null) {
      error = answer.error();
    }
  }

  void ranAs(Step step) {
    run = step;
    notePreamble(step.preamble());
  }

  /**
   * Notes a span that stopped to wait for the user. It stands for the use until the tool really
   * runs.
   */
  void pausedAs(Step step) {
    pause = step;
    notePreamble(step.preamble());
  }

  /**
   * The span's values are preferred to the messages'. Without a span, the step lasts from the tool
   * call to its result.
   */
  Step toStep() {
    Step span = run != null ? run : pause;
    if (span != null) {
      return new Step(
          Step.Kind.TOOL,
          span.name(),
          span.spanId(),
          span.startedAt(),
          span.endedAt(),
          lacksArgumentNames(span.input()) ? call.arguments() : span.input(),
          span.output().isNull() ? result : span.output(),
          span.error() == null ? error : span.error(),
          span.model(),
          span.usage(),
          null,
          span.callId() == null ? call.id() : span.callId(),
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
        error,
        null,
        null,
        null,
        call.id(),
        preamble);
  }

  /** Whether the span's input is absent, or is the model's arguments without their names. */
  private boolean lacksArgumentNames(JsonNode input) {
    if (input.isNull() || !call.arguments().isObject()) {
      return input.isNull();
    }
    List<JsonNode> values = List.copyOf(call.arguments().values());
    return values.equals(List.of(input))
        || (input.isArray() && values.equals(List.copyOf(input.values())));
  }
}
