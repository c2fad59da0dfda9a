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
final class ToolCalls {
  private final ToolLedger ledger = new ToolLedger();
  private final List<Part.ToolCallResponse> strayResults = new ArrayList<>();

  ToolCalls(ObservedTrace trace, TurnWords speech, SpanSteps spans) {
    Set<SpanNode> voices = new HashSet<>(speech.voices());
    Predicate<SpanNode> isCall = work -> !spans.calls().records(work).isEmpty();
    // Model calls go first: they say when each tool call was made, and the spans around them only
    // repeat it.
    List<SpanNode> witnesses = new ArrayList<>(trace.topDown());
    witnesses.sort(Comparator.comparing(work -> !isCall.test(work)));
    List<Step> runs = new ArrayList<>();
    List<Step> pauses = new ArrayList<>();
    for (SpanNode work : witnesses) {
      Step run = work.is(Activity.TOOL) ? spans.of(work) : null;
      if (run != null) {
        (work.seen().isPaused() ? pauses : runs).add(run);
      } else if (!work.isBackstage()) {
        strayResults.addAll(
            ToolMentions.enter(
                work, isCall.test(work), voices.contains(work), spans.times(), ledger));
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
