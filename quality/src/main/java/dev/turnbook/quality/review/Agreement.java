package dev.turnbook.quality.review;

import dev.turnbook.shared.score.Target;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How far two authors' scores of one name agree, on the subjects that both have scored.
 *
 * @param shared the subjects whose two scores can be compared
 * @param incomparable the subjects where one gave only a label and the other only a value
 * @param agreement the share of the shared subjects with the same answer
 * @param kappa Cohen's; absent where {@code kappaUndefined} says why
 * @param confusion how often each two answers met; empty where there are too many answers
 * @param values absent unless both gave a value to some subject
 * @param disagreements the first few
 */
public record Agreement(
    String a,
    String b,
    long shared,
    long agreed,
    long incomparable,
    @Nullable Double agreement,
    @Nullable Double kappa,
    @Nullable String kappaUndefined,
    List<Cell> confusion,
    @Nullable Values values,
    List<Disagreement> disagreements) {

  /** How often author a gave one answer and author b another. */
  public record Cell(String a, String b, long count) {}

  /**
   * How close two authors' values are.
   *
   * @param meanDifference b's less a's
   * @param correlation Pearson's; absent where either author's values never vary
   */
  public record Values(
      long count,
      @Nullable Double meanDifference,
      @Nullable Double meanAbsoluteDifference,
      @Nullable Double correlation) {}

  /** A subject with two different answers. */
  public record Disagreement(
      String conversationId, String externalId, Target target, String a, String b) {}

  /** Every answer in the confusion table, in alphabetical order. */
  public List<String> answers() {
    return confusion.stream()
        .flatMap(cell -> Stream.of(cell.a, cell.b))
        .distinct()
        .sorted()
        .toList();
  }

  public long count(String ofA, String ofB) {
    return confusion.stream()
        .filter(cell -> cell.a.equals(ofA) && cell.b.equals(ofB))
        .mapToLong(Cell::count)
        .sum();
  }
}
