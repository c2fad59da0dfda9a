package dev.turnbook.reader.turn;

import dev.turnbook.reader.dialect.Activity;
import dev.turnbook.reader.turn.ToolUse.Source;
import dev.turnbook.shared.message.Part;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Collects the tool calls of one trace, each once, from its tools' spans and its messages. */
final class ToolCallCollector {
  private final ToolLedger ledger = new ToolLedger();
  private final List<Part.ToolCallResponse> strayResults = new ArrayList<>();

  ToolCallCollector(ObservedTrace trace, TurnWords turnWords, SpanSteps spanSteps) {
    Set<SpanNode> userFacingSpans = new HashSet<>(turnWords.userFacingSpans());
    Predicate<SpanNode> isModelCall = node -> !spanSteps.modelCalls().spansOf(node).isEmpty();
    // Model calls go first: they say when each tool call was made, and the spans around them only
    // repeat it.
    List<SpanNode> modelCallsFirst = new ArrayList<>(trace.topDown());
    modelCallsFirst.sort(Comparator.comparing(node -> !isModelCall.test(node)));
    List<Step> runs = new ArrayList<>();
    List<Step> pauses = new ArrayList<>();
    for (SpanNode node : modelCallsFirst) {
      Step run = node.is(Activity.TOOL) ? spanSteps.of(node) : null;
      if (run != null) {
        (node.observation().isPaused() ? pauses : runs).add(run);
      } else if (!node.isInternal()) {
        strayResults.addAll(
            ToolMentions.enter(
                node,
                isModelCall.test(node),
                userFacingSpans.contains(node),
                spanSteps.times(),
                ledger));
      }
    }
    runs.sort(Step.IN_TIME_ORDER);
    ledger.addPauses(pauses);
    ledger.addRuns(runs, true);
  }

  List<Step> steps() {
    return ledger.uses().stream()
        .filter(use -> use.hasRun() || use.wasPaused() || use.source() != Source.EARLIER_TURN)
        .map(ToolUse::toStep)
        .toList();
  }

  List<ToolUse> uses() {
    return ledger.uses();
  }

  /** Results whose tool calls are not in this trace. They may answer another trace's. */
  List<Part.ToolCallResponse> strayResults() {
    return List.copyOf(strayResults);
  }
}
