package dev.turnbook.reader.turn;

import dev.turnbook.reader.dialect.Activity;
import io.opentelemetry.proto.trace.v1.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Reads the turns of one trace: cuts it into turns, then finds each turn's words, steps, usage and
 * link.
 */
final class TurnReader {
  private TurnReader() {}

  static List<Turn> read(ObservedTrace trace) {
    if (trace.isCall()) {
      return VoiceCallReader.read(trace);
    }
    List<ObservedTrace> parts = TurnCutter.cut(trace);
    List<Turn> turns = new ArrayList<>(parts.stream().map(TurnReader::readOne).toList());
    if (parts.size() > 1) {
      turns.sort(Comparator.comparing(Turn::startedAt));
      turns.set(turns.size() - 1, withTheRest(turns, trace, parts));
    }
    return List.copyOf(turns);
  }

  static Turn readOne(ObservedTrace trace) {
    SortedSet<String> flags = new TreeSet<>();
    TurnWords speech = new TurnWords(trace);
    if (speech.mayBeMismatched()) {
      flags.add("Model calls answer different questions");
    }
    SpanTimes times = new SpanTimes(trace, flags);
    ModelCalls calls = new ModelCalls(trace);
    SpanSteps spanSteps = new SpanSteps(times, calls, new ToolRuns(trace));
    List<Step> steps = new ArrayList<>();
    for (SpanNode work : trace.topDown()) {
      Step step = work.is(Activity.TOOL) ? null : spanSteps.of(work);
      if (step != null) {
        steps.add(step);
      }
    }
    ToolCalls tools = new ToolCalls(trace, speech, spanSteps);
    steps.addAll(tools.steps());
    steps.sort(Step.IN_TIME_ORDER);
    SpanNode outermost = trace.outermost();
    String error = outermost.seen().error();
    Usage usage = UsageCounter.of(trace, calls);
    TurnLink link = new TurnLinks(trace, speech, tools).link();
    trace.topDown().forEach(work -> addFlags(work, flags));
    return new Turn(
        List.of(outermost.span().traceId()),
        times.start(),
        times.end(),
        speech.userWithMedia(),
        speech.reply(),
        error,
        List.copyOf(steps),
        usage,
        List.copyOf(flags),
        link,
        link.continues().isEmpty() ? List.of() : tools.strayResults(),
        null);
  }

  /**
   * The last turn, with the usage, failure and flags that only the spans around the turns report.
   */
  static Turn withTheRest(List<Turn> turns, ObservedTrace whole, List<ObservedTrace> parts) {
    Turn last = turns.get(turns.size() - 1);
    Usage counted = turns.stream().map(Turn::usage).reduce(Usage.NONE, Usage::plus);
    Usage rest = counted.orElse(UsageCounter.of(whole, new ModelCalls(whole))).minus(counted);
    List<SpanNode> around = whole.around(parts);
    SortedSet<String> flags = new TreeSet<>(last.flags());
    around.forEach(work -> addFlags(work, flags));
    SpanNode outermost = whole.outermost();
    String error =
        last.failed() || !around.contains(outermost) ? last.error() : outermost.seen().error();
    return last.withOutcome(error, last.usage().plus(rest), List.copyOf(flags));
  }

  private static void addFlags(SpanNode work, Set<String> flags) {
    flags.addAll(work.seen().flags());
    Span span = work.span().otlp();
    if (span.getDroppedAttributesCount() != 0
        || (span.getEventsCount() > 0
            && span.getEventsList().stream()
                .anyMatch(event -> event.getDroppedAttributesCount() != 0))) {
      flags.add("The sender dropped attributes of a span");
    }
    if (span.getDroppedEventsCount() != 0) {
      flags.add("The sender dropped events of a span");
    }
  }
}
