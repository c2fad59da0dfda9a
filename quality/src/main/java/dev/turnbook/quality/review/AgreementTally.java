package dev.turnbook.quality.review;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Table;
import com.google.common.collect.TreeBasedTable;
import com.google.common.math.PairedStatsAccumulator;
import com.google.common.math.StatsAccumulator;
import dev.turnbook.shared.score.Score;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Works out an {@link Agreement} from two authors' scores, a subject at a time and in bounded
 * memory. It depends on nothing but those scores.
 */
public final class AgreementTally {
  static final int MAX_ANSWERS = 30;
  static final int MAX_DISAGREEMENTS = 20;

  private final Table<String, String, Long> confusion = TreeBasedTable.create();
  private final Set<String> answers = new HashSet<>();
  private final PairedStatsAccumulator values = new PairedStatsAccumulator();
  private final StatsAccumulator distances = new StatsAccumulator();
  private final List<Agreement.Disagreement> disagreements = new ArrayList<>();
  private final String a;
  private final String b;
  private long shared;
  private long agreed;
  private long incomparable;

  public AgreementTally(String a, String b) {
    this.a = a;
    this.b = b;
  }

  /** Takes both scores of one subject. The answers are their labels, or else their values. */
  public void add(String conversationId, String externalId, Score ofA, Score ofB) {
    Double valueA = ofA.value();
    Double valueB = ofB.value();
    String answerA = ofA.label();
    String answerB = ofB.label();
    if (valueA != null && valueB != null) {
      values.add(valueA, valueB);
      distances.add(Math.abs(valueB - valueA));
      if (answerA == null || answerB == null) {
        answerA = text(valueA);
        answerB = text(valueB);
      }
    }
    if (answerA == null || answerB == null) {
      incomparable++;
      return;
    }
    shared++;
    if (answerA.equals(answerB)) {
      agreed++;
    } else if (disagreements.size() < MAX_DISAGREEMENTS) {
      disagreements.add(
          new Agreement.Disagreement(conversationId, externalId, ofA.target(), answerA, answerB));
    }
    if (!hasTooManyAnswers()) {
      Collections.addAll(answers, answerA, answerB);
      confusion.row(answerA).merge(answerB, 1L, Long::sum);
    }
  }

  public Agreement result() {
    String undefined = whyKappaIsUndefined();
    return new Agreement(
        a,
        b,
        shared,
        agreed,
        incomparable,
        shared == 0 ? null : (double) agreed / shared,
        undefined == null ? kappa() : null,
        undefined,
        hasTooManyAnswers()
            ? List.of()
            : confusion.cellSet().stream()
                .map(
                    cell ->
                        new Agreement.Cell(
                            requireNonNull(cell.getRowKey()),
                            requireNonNull(cell.getColumnKey()),
                            requireNonNull(cell.getValue())))
                .toList(),
        values.count() == 0 ? null : values(),
        List.copyOf(disagreements));
  }

  private boolean hasTooManyAnswers() {
    return answers.size() > MAX_ANSWERS;
  }

  private @Nullable String whyKappaIsUndefined() {
    if (shared == 0) {
      return "They have no scores that can be compared.";
    }
    if (answers.size() == 1) {
      return "Both always gave the same one answer, so chance alone would agree as often.";
    }
    return hasTooManyAnswers()
        ? "They gave more than %d different answers.".formatted(MAX_ANSWERS)
        : null;
  }

  private double kappa() {
    double byChance = 0;
    for (String answer : confusion.rowKeySet()) {
      byChance += share(confusion.row(answer)) * share(confusion.column(answer));
    }
    return ((double) agreed / shared - byChance) / (1 - byChance);
  }

  private double share(Map<String, Long> counts) {
    return (double) counts.values().stream().mapToLong(Long::longValue).sum() / shared;
  }

  private Agreement.Values values() {
    boolean bothVary =
        values.xStats().populationVariance() > 0 && values.yStats().populationVariance() > 0;
    return new Agreement.Values(
        values.count(),
        finite(values.yStats().mean() - values.xStats().mean()),
        finite(distances.mean()),
        bothVary ? finite(values.pearsonsCorrelationCoefficient()) : null);
  }

  /** Sums of huge values overflow. */
  private static @Nullable Double finite(double number) {
    return Double.isFinite(number) ? number : null;
  }

  private static String text(double value) {
    return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
  }
}
