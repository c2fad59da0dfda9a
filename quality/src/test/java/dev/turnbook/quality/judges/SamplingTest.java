package dev.turnbook.quality.judges;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SamplingTest {
  private static List<Integer> sample(String judge, double share) {
    return IntStream.range(0, 10_000)
        .filter(n -> Sampling.takes(judge, "chat" + n, share))
        .boxed()
        .toList();
  }

  @Test
  void aSampleHasItsShareAndALargerOneContainsIt() {
    assertThat(sample("a", 0)).isEmpty();
    assertThat(sample("a", 1)).hasSize(10_000);
    assertThat(sample("a", 0.1)).hasSizeBetween(900, 1100).isSubsetOf(sample("a", 0.2));
  }

  @Test
  void judgesDrawDifferentSamples() {
    assertThat(sample("a", 0.1)).isEqualTo(sample("a", 0.1)).isNotEqualTo(sample("b", 0.1));
  }
}
