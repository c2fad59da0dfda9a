package dev.turnbook.reader.turn;

import dev.turnbook.reader.shape.Piece;
import dev.turnbook.reader.shape.ToolOutputs;
import dev.turnbook.shared.message.Part;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Joins the fragments of a turn that spans several traces; {@link TurnLinkBuilder} says when it
 * does.
 */
final class TurnJoiner {
  private TurnJoiner() {}

  static Turn join(List<Turn> fragments) {
    Turn first = fragments.get(0);
    Turn last = fragments.get(fragments.size() - 1);
    return new Turn(
        fragments.stream().flatMap(fragment -> fragment.traceIds().stream()).distinct().toList(),
        Collections.min(fragments.stream().map(Turn::startedAt).toList()),
        Collections.max(fragments.stream().map(Turn::endedAt).toList()),
        fragments.stream().map(Turn::user).filter(Objects::nonNull).findFirst().orElse(null),
        fragments.stream()
            .map(Turn::reply)
            .filter(Objects::nonNull)
            .reduce((a, b) -> b)
            .orElse(null),
        last.error(),
        steps(fragments),
        fragments.stream().flatMap(fragment -> fragment.charges().stream()).toList(),
        fragments.stream()
            .flatMap(fragment -> fragment.flags().stream())
            .distinct()
            .sorted()
            .toList(),
        new TurnLink(last.link().awaits(), first.link().continues()),
        first.strayResults(),
        first.voice());
  }

  /**
   * The fragments' steps, with each tool call once. A tool call shows in the trace that asked for
   * it, in the one that ran it, and in every later model call's input.
   */
  private static List<Step> steps(List<Turn> fragments) {
    List<Step> steps = new ArrayList<>();
    ToolLedger ledger = new ToolLedger();
    for (Turn fragment : fragments) {
      answer(fragment, ledger);
      ToolLedger.Search mentionSearch = ledger.newMentionSearch();
      List<Step> runs = new ArrayList<>();
      List<Step> pauses = new ArrayList<>();
      Set<String> awaited = Set.copyOf(fragment.link().awaits());
      for (Step step : fragment.steps()) {
        if (step.kind() != Step.Kind.TOOL) {
          steps.add(step);
        } else if (step.spanId() != null) {
          (isLeftOpen(step, awaited) ? pauses : runs).add(step);
        } else {
          enter(step, mentionSearch);
        }
      }
      ledger.addRuns(runs, false);
      ledger.addPauses(pauses);
    }
    ledger.uses().forEach(use -> steps.add(use.toStep()));
    steps.sort(Step.IN_TIME_ORDER);
    return List.copyOf(steps);
  }

  /** Whether the tool's span ended with no outcome, and its trace waits for one. */
  private static boolean isLeftOpen(Step run, Set<String> awaited) {
    return run.output().isNull()
        && run.error() == null
        && awaited.contains(ToolCallKey.ofName(ToolUse.callOf(run)).digest());
  }

  private static void enter(Step recovered, ToolLedger.Search mentionSearch) {
    Piece.ToolCall call = ToolUse.callOf(recovered);
    ToolUse use =
        mentionSearch.takeOrAdd(
            ToolCallKey.ofMention(call),
            new ToolUse(call, recovered.startedAt(), ToolUse.Source.THIS_TRACE));
    use.notePreamble(recovered.preamble());
    if (!recovered.output().isNull()) {
      use.answer(
          new Piece.ToolResult(null, recovered.output(), recovered.error() != null),
          recovered.endedAt());
    }
  }

  private static void answer(Turn fragment, ToolLedger ledger) {
    List<Piece.ToolResult> resultsWithoutId = new ArrayList<>();
    for (Part.ToolCallResponse stray : fragment.strayResults()) {
      Piece.ToolResult result =
          new Piece.ToolResult(null, stray.response(), ToolOutputs.isError(stray.response()));
      if (stray.id().equals(Turn.NO_ID)) {
        resultsWithoutId.add(result);
      } else {
        ledger.answer(stray.id(), result, fragment.startedAt());
      }
    }
    ledger.answerLatest(resultsWithoutId, fragment.startedAt());
  }
}
