package dev.turnbook.query.figures.facts;

import dev.turnbook.shared.score.Score;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells apart the scores that models give: failing verdicts, which make issues, and topics. */
public final class JudgeScores {
  /** The name of the score whose label is a conversation's topic. */
  public static final String TOPIC = "topic";

  private JudgeScores() {}

  public static Optional<String> topicOf(List<Score> scores) {
    return scores.stream()
        .filter(score -> score.source() == Score.Source.JUDGE && score.name().equals(TOPIC))
        .flatMap(score -> Stream.ofNullable(score.label()))
        .findFirst();
  }

  public static boolean isFailing(Score score) {
    return score.source() == Score.Source.JUDGE
        && Score.FAIL.equals(score.label())
        && !score.name().equals(TOPIC);
  }

  public static FailureCause causeOf(Fact.Scored verdict) {
    return new FailureCause(FailureCause.JUDGE, verdict.name(), null);
  }

  /** The failing verdicts whose cause has one of these ids. */
  public static List<Score> failingOf(List<Score> scores, List<String> causes) {
    return scores.stream()
        .filter(
            score -> isFailing(score) && causes.contains(causeOf(Fact.Scored.of(score, null)).id()))
        .toList();
  }
}
