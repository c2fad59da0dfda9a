package dev.turnbook.quality.runs;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Joiner;
import com.google.common.collect.Lists;
import dev.turnbook.command.privacy.masking.Masking;
import dev.turnbook.quality.evidence.ChatText;
import dev.turnbook.quality.judges.Assessment;
import dev.turnbook.quality.judges.Judge;
import dev.turnbook.quality.judges.JudgeStore;
import dev.turnbook.quality.judges.JudgeVersion;
import dev.turnbook.quality.suites.Assertion;
import dev.turnbook.shared.score.Evidence;
import dev.turnbook.shared.score.Score;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Puts a test's chat to a judge. The verdict is the result's alone, and is no score. */
@Component
record JudgeAssertions(JudgeStore judges, TestModelCalls calls, Masking masking) {
  /** Checks those that name a judge. They share a slot, so no refusal wastes an earlier verdict. */
  Map<Assertion, Finding> check(String workspace, List<Assertion> assertions, List<TestTurn> turns)
      throws InterruptedException {
    List<Assertion> judged =
        assertions.stream().filter(each -> each.kind() == Assertion.Kind.JUDGE).distinct().toList();
    if (judged.isEmpty()) {
      return Map.of();
    }
    Map<Assertion, Finding> findings = new HashMap<>();
    try (TestModelCalls.Slot slot = calls.takeSlot()) {
      for (Assertion each : judged) {
        try {
          findings.put(each, finding(each, verdict(slot, workspace, each.value(), turns), turns));
        } catch (TestProblem problem) {
          findings.put(each, Finding.of(each, ResultState.ERROR, problem.detail()));
        }
      }
    }
    return findings;
  }

  private Score verdict(
      TestModelCalls.Slot slot, String workspace, String name, List<TestTurn> turns)
      throws TestProblem, InterruptedException {
    Judge judge =
        judges.of(workspace).stream()
            .filter(each -> each.name().equals(name))
            .findAny()
            .orElseThrow(() -> new TestProblem("The judge was deleted."));
    JudgeVersion version = judge.current();
    List<ChatText.Exchange> chat =
        turns.stream()
            .map(
                turn ->
                    new ChatText.Exchange(
                        turn.exchange().message(),
                        Lists.transform(turn.traced(), traced -> traced.whole().get()),
                        requireNonNull(turn.exchange().reply())))
            .toList();
    Assessment assessment =
        new Assessment("", 0, version, ChatText.of(chat, version.definition().maxInputTokens()));
    return slot.call(
        workspace,
        version.definition().integration(),
        assessment.request(),
        new TestModelCalls.Budget(judge.id(), "the judge " + name, judge.schedule().dailyTokens()),
        reply -> assessment.read(reply, judge, 1).masked(masking.ofTexts(workspace)));
  }

  private static Finding finding(Assertion assertion, Score verdict, List<TestTurn> turns) {
    Double value = verdict.value();
    ResultState state =
        value == null
            ? ResultState.UNDECIDED
            : value >= requireNonNull(assertion.atLeast())
                ? ResultState.PASSED
                : ResultState.FAILED;
    String detail =
        Joiner.on(' ')
            .skipNulls()
            .join(
                value == null
                    ? "It found that its question does not apply."
                    : "It gave %s.".formatted(value),
                turns.stream().allMatch(TestTurn::isTracedWhole)
                    ? null
                    : "It did not see every step, since traces are missing.",
                verdict.explanation() == null ? null : "The model wrote: " + verdict.explanation());
    List<Evidence> evidence = requireNonNullElse(verdict.evidence(), List.of());
    int turn =
        turns.stream()
            .filter(each -> evidence.stream().anyMatch(each::holds))
            .mapToInt(TestTurn::number)
            .findFirst()
            .orElse(turns.size());
    return new Finding(assertion, state, detail, turn, null, null, evidence);
  }
}
