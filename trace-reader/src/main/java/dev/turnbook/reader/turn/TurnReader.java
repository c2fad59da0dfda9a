package dev.turnbook.reader.turn;

import dev.turnbook.reader.dialect.Activity;
import dev.turnbook.reader.dialect.Observation;
import dev.turnbook.shared.message.Message;
import io.opentelemetry.proto.trace.v1.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads one trace as one turn. */
final class TurnReader {
  private TurnReader() {}

  static Turn read(Trace trace) {
    Speech speech = new Speech(trace);
    Message reply = speech.reply();
    Timeline times = new Timeline(trace);

    List<Step> steps = new ArrayList<>();
    List<Step> runs = new ArrayList<>();
    for (Work work : trace.earliestFirst(work -> true)) {
      flagLosses(work.span().otlp(), trace.flags());
      Step.Kind kind = kind(work.seen().activity());
      if (kind != null && !repeatsParent(work)) {
        (kind == Step.Kind.TOOL ? runs : steps).add(step(kind, work, times));
      }
    }
    runs.sort(Step.IN_TIME_ORDER);
    ToolCalls tools = new ToolCalls(trace, speech, times, runs);
    steps.addAll(tools.steps());
    steps.sort(Step.IN_TIME_ORDER);

    Work outermost = trace.outermost();
    Usage usage = Tokens.of(trace);
    return new Turn(
        List.of(outermost.span().traceId()),
        times.start(),
        times.end(),
        speech.user(),
        reply,
        outermost.seen().error() != null,
        List.copyOf(steps),
        usage,
        List.copyOf(trace.flags()),
        tools.link(),
        tools.strayResults());
  }

  private static Step.@Nullable Kind kind(Activity activity) {
    return switch (activity) {
      case MODEL -> Step.Kind.LLM;
      case TOOL -> Step.Kind.TOOL;
      case RETRIEVAL -> Step.Kind.RETRIEVAL;
      case GUARDRAIL -> Step.Kind.GUARDRAIL;
      case AGENT, CHORE, OTHER -> null;
    };
  }

  /** A framework and the client that it uses may each record the same tool call. */
  private static boolean repeatsParent(Work work) {
    Work parent = work.parent();
    if (parent == null || !work.is(Activity.TOOL) || !parent.is(Activity.TOOL)) {
      return false;
    }
    String id = work.seen().callId();
    return id != null && id.equals(parent.seen().callId());
  }

  private static Step step(Step.Kind kind, Work work, Timeline times) {
    Observation seen = work.seen();
    String name = seen.name();
    return new Step(
        kind,
        name.isBlank() ? kind.label() : name,
        work.span().id(),
        times.start(work),
        times.end(work),
        seen.input(),
        seen.output(),
        seen.error(),
        kind == Step.Kind.TOOL ? seen.callId() : null,
        null);
  }

  private static void flagLosses(Span span, Set<String> flags) {
    if (span.getDroppedAttributesCount() != 0
        || span.getEventsList().stream()
            .anyMatch(event -> event.getDroppedAttributesCount() != 0)) {
      flags.add("The sender dropped attributes of a span");
    }
    if (span.getDroppedEventsCount() != 0) {
      flags.add("The sender dropped events of a span");
    }
  }
}
