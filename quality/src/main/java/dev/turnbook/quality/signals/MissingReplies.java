package dev.turnbook.quality.signals;

import com.google.common.collect.Iterables;
import dev.turnbook.query.signals.Exchange;
import dev.turnbook.query.signals.Signal;
import dev.turnbook.query.signals.SignalKind;
import dev.turnbook.query.signals.Surroundings;
import dev.turnbook.reader.turn.Step;
import dev.turnbook.reader.turn.ToolNames;
import dev.turnbook.reader.turn.Turn;
import java.time.Duration;
import java.util.List;

/** The user said something that asked for an answer, and got none. */
final class MissingReplies {
  /** A user who goes on so soon had not finished. */
  private static final Duration PAUSE = Duration.ofSeconds(10);

  private MissingReplies() {}

  static List<Signal> find(Surroundings at) {
    Exchange exchange = at.current();
    if (exchange.replied() || exchange.user().isEmpty()) {
      return List.of();
    }
    Turn turn = exchange.turn();
    Signal signal =
        Signal.of(
            SignalKind.NO_REPLY,
            "",
            exchange.user().stream().map(Exchange.Said::message).toList(),
            "The user got no reply.");
    if (turn != null && turn.failed()) {
      return List.of(signal.countedElsewhere());
    }
    if ((turn == null ? waitsForTool(exchange) : mayStillHaveOne(turn, at)) || needsNone(at)) {
      return List.of();
    }
    return List.of(endsInFailure(exchange) ? signal.countedElsewhere() : signal);
  }

  private static boolean needsNone(Surroundings at) {
    Exchange exchange = at.current();
    List<Exchange.Call> calls = exchange.calls();
    boolean onlyCloses =
        calls.isEmpty() && exchange.user().stream().allMatch(said -> Closings.closes(said.text()));
    return onlyCloses
        || (!calls.isEmpty() && ToolNames.hasLastWord(calls.get(calls.size() - 1).name()))
        || HandOffs.happensIn(exchange)
        || at.earlier(Surroundings.FAR).anyMatch(HandOffs::happensIn);
  }

  private static boolean waitsForTool(Exchange exchange) {
    return exchange.calls().stream().anyMatch(call -> call.resultMessage() == Exchange.NO_MESSAGE);
  }

  /** Whether the reply may be yet to come, unrecorded, or not wanted any more. */
  private static boolean mayStillHaveOne(Turn turn, Surroundings at) {
    if (!turn.flags().isEmpty() || waitsForTool(turn) || hidesModelsAnswer(turn)) {
      return true;
    }
    return at.later()
        .findFirst()
        .map(next -> wasOvertaken(turn, next))
        .orElseGet(() -> turn.voice() != null || lacksRoot(turn));
  }

  private static boolean wasOvertaken(Turn turn, Exchange next) {
    return next.startedAt().isBefore(turn.endedAt().plus(PAUSE))
        && turn.steps().stream().noneMatch(step -> step.kind() == Step.Kind.TOOL);
  }

  /** For an approval, or for the trace that continues this one. */
  private static boolean waitsForTool(Turn turn) {
    return !turn.link().awaits().isEmpty()
        && turn.steps().stream()
            .anyMatch(
                step ->
                    step.kind() == Step.Kind.TOOL
                        && step.output().isNull()
                        && step.error() == null);
  }

  private static boolean hidesModelsAnswer(Turn turn) {
    Step last = Iterables.getLast(turn.steps(), null);
    return last != null
        && last.kind() == Step.Kind.LLM
        && last.error() == null
        && last.output().isNull();
  }

  /** A root ends after its steps. A turn that ends with its last step may still be under way. */
  private static boolean lacksRoot(Turn turn) {
    return turn.steps().stream().anyMatch(step -> !step.endedAt().isBefore(turn.endedAt()));
  }

  private static boolean endsInFailure(Exchange exchange) {
    Turn turn = exchange.turn();
    Step lastStep = turn == null ? null : Iterables.getLast(turn.steps(), null);
    if (lastStep != null) {
      return lastStep.error() != null;
    }
    Exchange.Call lastCall = Iterables.getLast(exchange.calls(), null);
    return lastCall != null && lastCall.failed();
  }
}
