package dev.turnbook.quality.runs;

import static java.util.Objects.requireNonNull;

import dev.turnbook.quality.suites.Assertion;
import dev.turnbook.query.conversation.SignalView;
import dev.turnbook.query.figures.facts.GroupKeys;
import dev.turnbook.query.signals.SignalKind;
import dev.turnbook.reader.turn.Step;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Decides the assertions that need no model. What was seen decides at once. That something did not
 * happen is known only from whole traces.
 *
 * @param turns with their words as they are stored
 * @param replies each turn's, before masking
 * @param mask the workspace's, which may have changed a tool's name in the traces
 */
record AssertionRules(List<TestTurn> turns, List<String> replies, UnaryOperator<String> mask) {
  private static final int NAMED_TOOLS = 10;

  Finding check(Assertion assertion) {
    Integer only = assertion.turn();
    if (only != null && only > turns.size()) {
      return Finding.of(
          assertion, ResultState.UNDECIDED, "The chat ended before turn %d.".formatted(only));
    }
    List<TestTurn> meant = only == null ? turns : turns.subList(only - 1, only);
    return switch (assertion.kind()) {
      case REPLY_CONTAINS -> reply(assertion, meant);
      case TOOL_CALLED ->
          call(assertion, meant, ResultState.PASSED)
              .orElseGet(() -> unseen(assertion, meant, ResultState.FAILED, otherTools(meant)));
      case TOOL_NOT_CALLED ->
          call(assertion, meant, ResultState.FAILED)
              .orElseGet(() -> unseen(assertion, meant, ResultState.PASSED, otherTools(meant)));
      case NO_SIGNAL ->
          signal(assertion, meant)
              .or(() -> blind(assertion, meant))
              .orElseGet(() -> unseen(assertion, meant, ResultState.PASSED, "None was found."));
      case JUDGE -> throw new IllegalArgumentException("A judge needs a model");
    };
  }

  private Finding reply(Assertion assertion, List<TestTurn> meant) {
    Optional<TestTurn> found =
        meant.stream()
            .filter(turn -> Phrases.contains(replies.get(turn.number() - 1), assertion.value()))
            .findFirst();
    TestTurn deciding = found.orElse(last(meant));
    String said = Phrases.excerpt(requireNonNull(deciding.exchange().reply()));
    return Finding.of(
            assertion,
            found.isPresent() ? ResultState.PASSED : ResultState.FAILED,
            (found.isPresent() || meant.size() == 1
                    ? "The reply was "
                    : "No reply has it. The last was ")
                + said)
        .inTurn(deciding.number());
  }

  private Optional<Finding> call(Assertion assertion, List<TestTurn> meant, ResultState ifSeen) {
    List<String> names = List.of(assertion.value(), mask.apply(assertion.value()));
    for (TestTurn turn : meant) {
      for (TestTurn.Traced traced : turn.traced()) {
        for (Step step : traced.outline().steps()) {
          if (step.kind() == Step.Kind.TOOL && names.contains(step.name())) {
            return Optional.of(
                Finding.of(
                        assertion,
                        ifSeen,
                        step.error() == null ? "It was called." : "It was called, and failed.")
                    .inTurn(turn.number())
                    .atStep(traced.outline().traceIds().get(0), step.spanId()));
          }
        }
      }
    }
    return Optional.empty();
  }

  private Optional<Finding> signal(Assertion assertion, List<TestTurn> meant) {
    for (TestTurn turn : meant) {
      if (assertion.value().equals(SignalKind.NO_REPLY.label())
          && requireNonNull(turn.exchange().reply()).isBlank()) {
        return Optional.of(
            Finding.of(assertion, ResultState.FAILED, "The reply was empty.")
                .inTurn(turn.number()));
      }
      for (TestTurn.Traced traced : turn.traced()) {
        for (SignalView signal : traced.signals()) {
          // A span that is missing here or before, as with a code's source, can make a false
          // signal.
          if (signal.kind().label().equals(assertion.value())
              && upTo(turn).stream().allMatch(TestTurn::isTracedWhole)) {
            return Optional.of(
                Finding.of(assertion, ResultState.FAILED, signal.detail())
                    .inTurn(turn.number())
                    .atStep(signal.traceId(), null));
          }
        }
      }
    }
    return Optional.empty();
  }

  /** Any signal but a tool's error or a missing reply is read from what the spans say. */
  private static Optional<Finding> blind(Assertion assertion, List<TestTurn> meant) {
    SignalKind kind = SignalKind.parse(assertion.kind().field(), assertion.value());
    return meant.stream()
        .filter(
            turn ->
                kind != SignalKind.TOOL_ERROR
                    && kind != SignalKind.NO_REPLY
                    && turn.isTracedWhole()
                    && !turn.hasTracedWords())
        .findFirst()
        .map(
            turn ->
                Finding.of(
                    assertion,
                    ResultState.UNDECIDED,
                    "The trace of turn %d has no words, which this signal needs."
                        .formatted(turn.number())));
  }

  private Finding unseen(
      Assertion assertion, List<TestTurn> meant, ResultState ifWhole, String detail) {
    List<TestTurn> needed =
        assertion.kind() == Assertion.Kind.NO_SIGNAL ? upTo(last(meant)) : meant;
    Optional<TestTurn> lacking = needed.stream().filter(turn -> !turn.isTracedWhole()).findFirst();
    if (lacking.isEmpty()) {
      Finding finding = Finding.of(assertion, ifWhole, detail);
      return ifWhole == ResultState.FAILED || meant.size() == 1
          ? finding.inTurn(last(meant).number())
          : finding;
    }
    TestTurn turn = lacking.get();
    String cause =
        turns.stream().allMatch(each -> each.traced().isEmpty())
            ? "No trace came. The agent must export its spans with test_result_id as their chat id or as an attribute."
            : turn.traced().isEmpty()
                ? "No trace of turn %d came.".formatted(turn.number())
                : "Only a part of the trace of turn %d came.".formatted(turn.number());
    return Finding.of(assertion, ResultState.UNDECIDED, cause);
  }

  private static String otherTools(List<TestTurn> meant) {
    List<String> names =
        meant.stream()
            .flatMap(turn -> turn.traced().stream())
            .flatMap(traced -> traced.outline().steps().stream())
            .filter(step -> step.kind() == Step.Kind.TOOL)
            .map(step -> GroupKeys.shortened(step.name()))
            .distinct()
            .toList();
    return names.isEmpty()
        ? "No tool was called."
        : "The agent called %s%s."
            .formatted(
                String.join(", ", names.subList(0, Math.min(names.size(), NAMED_TOOLS))),
                names.size() > NAMED_TOOLS ? " and others" : "");
  }

  private List<TestTurn> upTo(TestTurn turn) {
    return turns.subList(0, turn.number());
  }

  private static TestTurn last(List<TestTurn> turns) {
    return turns.get(turns.size() - 1);
  }
}
