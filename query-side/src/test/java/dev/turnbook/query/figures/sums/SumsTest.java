package dev.turnbook.query.figures.sums;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SumsTest {
  @Test
  void aRoundedDurationIsWithinOnePercent() {
    assertThat(
            LongStream.concat(LongStream.range(0, 30_000), new Random(1).longs(1000, 0, 1L << 50)))
        .allMatch(millis -> Math.abs(Sums.rounded(millis) - millis) * 100 <= millis);
  }

  @Test
  void countsThatCancelOutLeaveNothing() {
    Counts counts = new Counts();
    LongStream.of(30, 10, 20, 10).forEach(number -> counts.add(number, 1));
    assertThat(LongStream.rangeClosed(1, 4).map(counts::atRank))
        .containsExactly(10L, 10L, 20L, 30L);

    LongStream.of(10, 20, 10, 30).forEach(number -> counts.add(number, -1));
    assertThat(counts.isEmpty()).isTrue();
  }
}
