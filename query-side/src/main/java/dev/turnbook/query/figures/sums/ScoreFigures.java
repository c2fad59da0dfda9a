package dev.turnbook.query.figures.sums;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.common.collect.Maps;
import dev.turnbook.query.figures.facts.Fact;
import dev.turnbook.shared.score.Score;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The scores of one name, as the API shows them.
 *
 * @param mean of those that have a value, corrected for sampling
 * @param labels how often each was given; the most frequent, where there are very many
 * @param shares of those labels, corrected for sampling; absent where no score was sampled
 */
public record ScoreFigures(
    long count,
    @Nullable Double mean,
    Map<String, Long> labels,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Map<String, Double> shares) {
  /** Names and labels can be free text, and an answer must stay bounded. */
  private static final int MAX_SHOWN = 100;

  public static Map<String, ScoreFigures> byName(Map<String, ScoreSums> sums) {
    return new TreeMap<>(
        Maps.transformValues(mostFrequent(sums, ScoreSums::count), ScoreFigures::of));
  }

  /** The figures of one conversation's scores, which stand for no others. */
  public static Map<String, ScoreFigures> byName(List<Score> scores) {
    Map<String, ScoreSums> sums = new HashMap<>();
    Fact.Scored.of(scores)
        .forEach(
            score -> sums.merge(score.name(), ScoreSums.unweighted(score, 1), ScoreSums::plus));
    return byName(sums);
  }

  /** From 0 to 1, and corrected for sampling. */
  public double shareOf(String label) {
    return shares == null
        ? (double) labels.getOrDefault(label, 0L) / count
        : shares.getOrDefault(label, 0.0);
  }

  private static ScoreFigures of(ScoreSums sums) {
    Map<String, Long> labels = mostFrequent(sums.labels(), Long::longValue);
    return new ScoreFigures(
        sums.count(),
        sums.valued() == 0 ? null : sums.mean(),
        labels,
        sums.passedOver() == null ? null : Maps.toMap(labels.keySet(), sums::shareOf));
  }

  private static <T> Map<String, T> mostFrequent(Map<String, T> all, ToLongFunction<T> count) {
    Map<String, T> kept = new TreeMap<>();
    all.entrySet().stream()
        .sorted(
            Comparator.comparingLong(
                    (Map.Entry<String, T> entry) -> -count.applyAsLong(entry.getValue()))
                .thenComparing(Map.Entry::getKey))
        .limit(MAX_SHOWN)
        .forEach(entry -> kept.put(entry.getKey(), entry.getValue()));
    return kept;
  }
}
