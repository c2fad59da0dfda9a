package dev.turnbook.cli.suites;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.shared.json.Json;
import org.junit.jupiter.api.Test;

class RunWordsTest {
  @Test
  void aSummaryGivesTheCostAndSaysWhatItLeavesOut() {
    String report =
        """
        {"figures": {"traced": 3, "costPerTest": 0.0004115, "tokensPerTest": 440,
                     "usage": {"cost": 0.0012345, "unpricedCalls": 1}}}""";

    assertThat(RunWords.summary(Json.OWN.readTree(report)))
        .containsExactly(
            "Cost: $0.00123 for 3 traced tests, $0.000412 a test, leaving out 1 unpriced call",
            "Tokens: 440 a traced test");
  }
}
