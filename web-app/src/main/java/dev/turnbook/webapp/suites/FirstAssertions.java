package dev.turnbook.webapp.suites;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import dev.turnbook.quality.suites.Assertion;
import dev.turnbook.query.figures.facts.JudgeScores;
import dev.turnbook.query.signals.SignalKind;
import dev.turnbook.shared.score.Score;
import java.util.List;
import java.util.stream.Stream;

/**
 * Chooses what a case that is made from a chat asserts at first: that what went wrong there does
 * not happen again.
 *
 * @param signals the chat's
 * @param verdicts the chat's failing verdicts, of judges that still exist
 */
record FirstAssertions(List<SignalKind> signals, List<Score> verdicts) {
  static final double PASS_MARK = 0.5;

  /** A test sends the user's words again, as text, so no better agent could change these. */
  private static final ImmutableSet<SignalKind> BEYOND_THE_AGENT =
      Sets.immutableEnumSet(
          SignalKind.USER_REPEATED,
          SignalKind.USER_CORRECTED,
          SignalKind.DEAD_AIR,
          SignalKind.INTERRUPTIONS,
          SignalKind.LOW_CONFIDENCE);

  private static final int MAX_JUDGES = 5;

  /** Those about an issue's cause, or the whole chat's if no assertion can tell that cause. */
  List<Assertion> about(String cause, String kind) {
    String signal = kind.equals("tool") ? SignalKind.TOOL_ERROR.label() : kind;
    List<Assertion> ofCause =
        against(
            Stream.of(SignalKind.values()).filter(each -> each.label().equals(signal)).toList(),
            JudgeScores.failingOf(verdicts, List.of(cause)));
    return ofCause.isEmpty() ? against(signals, verdicts) : ofCause;
  }

  private static List<Assertion> against(List<SignalKind> signals, List<Score> verdicts) {
    return Stream.concat(
            signals.stream()
                .filter(kind -> !BEYOND_THE_AGENT.contains(kind))
                .map(kind -> new Assertion(Assertion.Kind.NO_SIGNAL, kind.label(), null, null)),
            verdicts.stream()
                .map(Score::name)
                .distinct()
                .limit(MAX_JUDGES)
                .map(judge -> new Assertion(Assertion.Kind.JUDGE, judge, PASS_MARK, null)))
        .toList();
  }
}
