package dev.turnbook.query.figures.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Draws many seeded samples whose true difference is known, and counts the intervals that hold it.
 */
class SamplePairTest {

  private static final int TRIALS = 2000;

  private final Random dice = new Random(17);

  /** With {@code bunching} at 10, all failures fall in a tenth of the conversations. */
  @ParameterizedTest
  @CsvSource({
    // conversations, rates, bunching, and the greatest coverage that is not wasteful
    "200, 200, 0.3,   0.5,   1,  0.97",
    "200, 200, 0.05,  0.08,  10, 0.97",
    "400, 400, 0.05,  0.05,  5,  0.97",
    "30,  30,  0.2,   0.4,   2,  0.98",
    "10,  200, 0.05,  0.08,  10, 1",
    "5,   5,   0.3,   0.45,  2,  1",
    "100, 100, 0.001, 0.01,  50, 1",
    "50,  50,  0,     0.002, 1,  1"
  })
  void theIntervalOfARateHoldsTheTruth(
      int inA, int inB, double rateA, double rateB, int bunching, double atMost) {
    assertThat(
            coverage(
                Scale.RATE,
                rateB - rateA,
                pair -> {
                  repeat(inA, () -> pair.add(failures(rateA, bunching), Ratio.NONE));
                  repeat(inB, () -> pair.add(Ratio.NONE, failures(rateB, bunching)));
                }))
        .isBetween(0.93, atMost);
  }

  @ParameterizedTest
  @CsvSource({"200, 200, 0.8, 0.97", "30, 30, 0.8, 0.98", "10, 200, 0.8, 1", "5, 5, 0.3, 1"})
  void theIntervalOfASkewedMeanHoldsTheTruth(int inA, int inB, double skew, double atMost) {
    assertThat(
            coverage(
                Scale.COUNT,
                500,
                pair -> {
                  repeat(inA, () -> pair.add(tokens(1000, skew), Ratio.NONE));
                  repeat(inB, () -> pair.add(Ratio.NONE, tokens(1500, skew)));
                }))
        .isBetween(0.93, atMost);
  }

  @ParameterizedTest
  @CsvSource({"8, 1", "100, 0.975"})
  void theIntervalOfAScoreHoldsTheTruth(int conversations, double atMost) {
    assertThat(
            coverage(
                Scale.SCORE,
                0.4,
                pair ->
                    repeat(
                        conversations,
                        () -> {
                          pair.add(stars(0.8), Ratio.NONE);
                          pair.add(Ratio.NONE, stars(0.9));
                        })))
        .isBetween(0.93, atMost);
  }

  @Test
  void conversationsInBothGroupsNarrowTheInterval() {
    assertThat(
            coverage(
                Scale.COUNT,
                100,
                pair ->
                    repeat(
                        200,
                        () -> {
                          Ratio inA = tokens(1000, 0.5);
                          pair.add(inA, new Ratio(inA.amount() * 1.1 * factor(0.2), inA.per()));
                        })))
        .isBetween(0.93, 0.98);
  }

  /** Example (a) of Newcombe, Statistics in Medicine 17 (1998): 56 of 70 against 48 of 80. */
  @Test
  void withOneTurnEachTheIntervalIsNewcombes() {
    SamplePair pair = new SamplePair();
    IntStream.range(0, 80).forEach(i -> pair.add(new Ratio(i < 48 ? 1 : 0, 1), Ratio.NONE));
    IntStream.range(0, 70).forEach(i -> pair.add(Ratio.NONE, new Ratio(i < 56 ? 1 : 0, 1)));

    Interval interval = pair.interval(Scale.RATE).orElseThrow();
    assertThat(interval.low()).isCloseTo(0.0524, within(0.0001));
    assertThat(interval.high()).isCloseTo(0.3339, within(0.0001));
  }

  @Test
  void oneLongBadConversationProvesNothing() {
    SamplePair pair = new SamplePair();
    repeat(20, () -> pair.add(new Ratio(0, 10), Ratio.NONE));
    repeat(19, () -> pair.add(Ratio.NONE, new Ratio(0, 10)));
    pair.add(Ratio.NONE, new Ratio(40, 40));

    assertThat(pair.interval(Scale.RATE).orElseThrow().low()).isNegative();
  }

  private double coverage(Scale scale, double truth, Consumer<SamplePair> draw) {
    int held = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
      SamplePair pair = new SamplePair();
      draw.accept(pair);
      Interval interval = pair.interval(scale).orElseThrow();
      held += interval.low() <= truth && truth <= interval.high() ? 1 : 0;
    }
    return (double) held / TRIALS;
  }

  private Ratio failures(double rate, int bunching) {
    int turns = turns();
    return new Ratio(dice.nextInt(bunching) == 0 ? successes(turns, rate * bunching) : 0, turns);
  }

  private Ratio tokens(double perTurn, double skew) {
    int turns = turns();
    return new Ratio(turns * perTurn * factor(skew), turns);
  }

  /** From 1 to 5, with a mean of 1 + 4 times the chance. */
  private Ratio stars(double chance) {
    return new Ratio(1 + successes(4, chance), 1);
  }

  /** Log-normal, with a mean of 1. */
  private double factor(double skew) {
    return Math.exp(skew * dice.nextGaussian() - skew * skew / 2);
  }

  private int turns() {
    return 1 + (int) (4 * dice.nextExponential());
  }

  private int successes(int tries, double chance) {
    return (int) dice.doubles(tries).filter(draw -> draw < chance).count();
  }

  private static void repeat(int times, Runnable action) {
    IntStream.range(0, times).forEach(i -> action.run());
  }
}
