package dev.turnbook.query.signals;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.reader.turn.Step;
import dev.turnbook.reader.turn.TraceContext;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.shared.message.Part;
import java.util.ArrayList;
import java.util.List;

/**
 * What signals need of a turn's step values. It is stored with the turn, so that no payload is read
 * again when a later turn looks back.
 *
 * @param calls one for each tool step
 */
public record TurnClues(List<CallPrint> calls, CodeUse codes) {
  public static final TurnClues NONE = new TurnClues(List.of(), CodeUse.NONE);

  /** Of a turn whose trace has expired. */
  public static final TurnClues LOST =
      new TurnClues(List.of(), new CodeUse(new byte[0], List.of(), CodeUse.Sight.GAPS));

  /** Reads a turn that has its steps' values. */
  public static TurnClues of(Turn turn, TraceContext context) {
    CodeLedger ledger = new CodeLedger();
    if (turn.steps().stream().anyMatch(step -> step.kind() == Step.Kind.LLM)) {
      ledger.prompted(context::sentBesideInputs);
    }
    if (!turn.flags().isEmpty()) {
      ledger.gap();
    }
    for (Part part : turn.user() == null ? List.<Part>of() : turn.user().parts()) {
      if (part instanceof Part.Text text) {
        ledger.given(text.content());
      } else {
        ledger.gap();
      }
    }
    turn.strayResults().forEach(result -> ledger.given(result.response()));

    List<CallPrint> calls = new ArrayList<>();
    for (Step step : turn.steps()) {
      if (step.kind() == Step.Kind.LLM) {
        ledger.prompted(step::input);
      } else if (step.kind() == Step.Kind.TOOL) {
        ledger.said(requireNonNullElse(step.preamble(), ""));
        ledger.passed(step.input(), calls.size());
        calls.add(CallPrint.of(step.input(), step.output()));
        noteResult(step, ledger);
      } else if (step.kind() == Step.Kind.RETRIEVAL) {
        noteResult(step, ledger);
      }
    }
    ledger.said(turn.reply() == null ? "" : requireNonNullElse(turn.reply().text(), ""));
    return new TurnClues(calls, ledger.endExchange(sightOf(turn)));
  }

  private static void noteResult(Step step, CodeLedger ledger) {
    ledger.given(step.output());
    if (step.error() != null) {
      ledger.given(step.error());
    } else if (!CallPrint.isRecorded(step.output())) {
      ledger.gap();
    }
  }

  private static CodeUse.Sight sightOf(Turn turn) {
    CodeUse.Sight sight = CodeUse.Sight.WORDS;
    for (Step step : turn.steps()) {
      if (step.kind() == Step.Kind.LLM && CallPrint.isRecorded(step.input())) {
        return CodeUse.Sight.PROMPT;
      }
      if (step.kind() == Step.Kind.TOOL || step.kind() == Step.Kind.RETRIEVAL) {
        sight = CodeUse.Sight.STEPS;
      }
    }
    return sight;
  }
}
