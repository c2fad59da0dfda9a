package dev.turnbook.quality.review;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Streams;
import dev.turnbook.query.readmodel.ChatScores;
import dev.turnbook.shared.score.Score;
import dev.turnbook.shared.score.Target;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads reviewers' scores as pass or fail, so that they can be compared with a judge's verdicts.
 */
public record PassOrFail(List<LabelSet> sets) {
  private static final Set<String> ANSWERS = Set.of(Score.PASS, Score.FAIL);

  /** The scores of a name that were posted for the whole conversation, by anyone but a judge. */
  public static List<Score> reviews(ChatScores scores, String name) {
    return ofConversation(scores, name).filter(score -> score.judge() == null).toList();
  }

  /** The latest published verdict of the judge with this name. */
  public static Optional<Score> verdict(ChatScores scores, String name) {
    return Streams.findLast(ofConversation(scores, name).filter(score -> score.judge() != null));
  }

  /** The score with pass or fail as its label, or with no label if it says neither. */
  public Score of(Score score) {
    Score bare =
        new Score(score.name(), null, answer(score), null, score.source(), null, null, null);
    String author = score.author();
    return author == null ? bare : bare.by(author);
  }

  /** A value passes in the upper half of its set's values, or without a set of 0 to 1. */
  private @Nullable String answer(Score score) {
    String label = score.label();
    if (label != null && ANSWERS.contains(label)) {
      return label;
    }
    List<LabelSet.Choice> choices =
        sets.stream()
            .filter(set -> set.name().equals(score.name()))
            .flatMap(set -> set.choices().stream())
            .filter(choice -> choice.value() != null)
            .toList();
    Double value =
        choices.stream()
            .filter(choice -> choice.label().equals(label))
            .findAny()
            .map(LabelSet.Choice::value)
            .orElse(score.value());
    DoubleSummaryStatistics scale =
        choices.stream().mapToDouble(choice -> requireNonNull(choice.value())).summaryStatistics();
    boolean hasScale = scale.getMin() < scale.getMax();
    double lowest = hasScale ? scale.getMin() : 0;
    double highest = hasScale ? scale.getMax() : 1;
    double middle = lowest / 2 + highest / 2;
    if (value == null || value < lowest || value > highest || value == middle) {
      return null;
    }
    return value > middle ? Score.PASS : Score.FAIL;
  }

  private static Stream<Score> ofConversation(ChatScores scores, String name) {
    return scores.posted().stream()
        .filter(posted -> posted.pin() == null)
        .map(ChatScores.Posted::score)
        .filter(score -> score.name().equals(name) && score.target().equals(Target.CONVERSATION));
  }
}
