package dev.turnbook.quality.review;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.turnbook.shared.score.Score;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class AgreementTallyTest {
  private final AgreementTally tally = new AgreementTally("ann", "bo");

  private static Score score(@Nullable String label, @Nullable Double value) {
    return new Score("verdict", value, label, null, Score.Source.API, null, null, null);
  }

  private void labels(int times, String a, String b) {
    for (int i = 0; i < times; i++) {
      tally.add("id", "chat", score(a, null), score(b, null));
    }
  }

  private void values(double a, double b) {
    tally.add("id", "chat", score(null, a), score(null, b));
  }

  @Test
  void kappaTakesAwayWhatChanceWouldGive() {
    labels(45, "good", "good");
    labels(15, "good", "bad");
    labels(25, "bad", "good");
    labels(15, "bad", "bad");

    Agreement result = tally.result();
    assertThat(result.agreement()).isEqualTo(0.6);
    // By chance: 0.6 × 0.7 + 0.4 × 0.3 = 0.54.
    assertThat(result.kappa()).isCloseTo(0.06 / 0.46, within(1e-9));
    assertThat(result.count("bad", "good")).isEqualTo(25);
    assertThat(result.disagreements()).hasSize(AgreementTally.MAX_DISAGREEMENTS);
    assertThat(result.values()).isNull();
  }

  @Test
  void oneAnswerFromBothHasNoKappaButOneFromEachHas() {
    labels(3, "good", "good");
    assertThat(tally.result().kappa()).isNull();
    assertThat(tally.result().kappaUndefined()).contains("same one answer");

    labels(1, "good", "bad");
    assertThat(tally.result().kappa()).isZero();
  }

  @Test
  void aLabelAndAValueAreNotCompared() {
    tally.add("id", "chat", score("good", null), score(null, 1.0));

    Agreement result = tally.result();
    assertThat(List.of(result.shared(), result.incomparable())).containsExactly(0L, 1L);
    assertThat(result.agreement()).isNull();
    assertThat(result.kappaUndefined()).contains("no scores that can be compared");
  }

  @Test
  void manyDifferentValuesHaveADistanceAndACorrelationButNoTable() {
    for (int i = 0; i < 100; i++) {
      values(i, i - 0.5);
    }

    Agreement result = tally.result();
    assertThat(result.confusion()).isEmpty();
    assertThat(result.kappa()).isNull();
    assertThat(result.values().meanDifference()).isCloseTo(-0.5, within(1e-9));
    assertThat(result.values().meanAbsoluteDifference()).isEqualTo(0.5);
    assertThat(result.values().correlation()).isCloseTo(1, within(1e-9));
  }

  @Test
  void valuesThatNeverVaryOrOverflowHaveNoCorrelation() {
    values(0, -0.0);
    assertThat(tally.result().agreed()).isOne();
    assertThat(tally.result().values().correlation()).isNull();

    values(Double.MAX_VALUE, -Double.MAX_VALUE);
    assertThat(tally.result().values().correlation()).isNull();
    assertThat(tally.result().values().meanAbsoluteDifference()).isNull();
  }
}
