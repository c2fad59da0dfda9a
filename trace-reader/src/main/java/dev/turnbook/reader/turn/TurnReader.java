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
    if (trace.isVoiceCall()) {
      return VoiceCallReader.read(trace);
    }
    List<ObservedTrace> slices = TurnCutter.cut(trace);
    List<Turn> turns = new ArrayList<>(slices.stream().map(TurnReader::readOne).toList());
    if (slices.size() > 1) {
      turns.sort(Comparator.comparing(Turn::startedAt));
      turns = withOuterSpans(turns, trace, slices);
    }
    return List.copyOf(turns);
  }

  static Turn readOne(ObservedTrace trace) {
    SortedSet<String> flags = new TreeSet<>();
    TurnWords turnWords = new TurnWords(trace);
    if (turnWords.mayBeMismatched()) {
      flags.add("Model calls answer different questions");
    }
    SpanTimes times = new SpanTimes(trace, flags);
    ModelCalls modelCalls = new ModelCalls(trace);
    SpanSteps spanSteps = new SpanSteps(times, modelCalls, new ToolRuns(trace));
    List<Step> steps = new ArrayList<>();
    for (SpanNode node : trace.topDown()) {
      Step step = node.is(Activity.TOOL) ? null : spanSteps.of(node);
      if (step != null) {
        steps.add(step);
      }
    }
    ToolCallCollector tools = new ToolCallCollector(trace, turnWords, spanSteps);
    steps.addAll(tools.steps());
    steps.sort(Step.IN_TIME_ORDER);
    SpanNode outermost = trace.outermost();
    String error = outermost.observation().error();
    List<Charge> charges = UsageCounter.chargesOf(trace, modelCalls);
    TurnLink link = new TurnLinkBuilder(trace, turnWords, tools).link();
    trace.topDown().forEach(node -> addFlags(node, flags));
    return new Turn(
        List.of(outermost.span().traceId()),
        times.start(),
        times.end(),
        turnWords.userWithMedia(),
        turnWords.reply(),
        error,
        List.copyOf(steps),
        charges,
        List.copyOf(flags),
        link,
        link.continues().isEmpty() ? List.of() : tools.strayResults(),
        null);
  }

  /**
   * The turns, the last with the usage, failure and flags that only the spans around them report.
   */
  static List<Turn> withOuterSpans(
      List<Turn> turns, ObservedTrace whole, List<ObservedTrace> slices) {
    Turn last = turns.get(turns.size() - 1);
    Usage counted = turns.stream().map(Turn::usage).reduce(Usage.NONE, Usage::plus);
    Usage rest =
        counted
            .orElse(Charge.sum(UsageCounter.chargesOf(whole, new ModelCalls(whole))))
            .minus(counted);
    List<SpanNode> around = whole.around(slices);
    SortedSet<String> flags = new TreeSet<>(last.flags());
    around.forEach(node -> addFlags(node, flags));
    SpanNode outermost = whole.outermost();
    String error =
        last.failed() || !around.contains(outermost)
            ? last.error()
            : outermost.observation().error();
    List<Turn> all = new ArrayList<>(turns);
    all.set(all.size() - 1, last.withOutcome(error, List.copyOf(flags)));
    return Charges.share(all, rest);
  }

  private static void addFlags(SpanNode node, Set<String> flags) {
    flags.addAll(node.observation().flags());
    Span span = node.span().otlp();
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
