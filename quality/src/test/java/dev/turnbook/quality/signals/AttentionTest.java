package dev.turnbook.quality.signals;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.query.signals.Signal;
import dev.turnbook.query.signals.SignalKind;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AttentionTest {
  @ParameterizedTest
  @EnumSource
  void aSignalRaisesAChatAboveItsLike(SignalKind kind) {
    assertThat(Attention.of(signals(kind, 1), 8, 2))
        .isGreaterThan(Attention.of(List.of(), 8, 2) + 0.001);
  }

  @Test
  void sizeCountsButNeverAsMuchAsAGraveSignal() {
    assertThat(
            List.of(
                Attention.of(List.of(), 1, 0),
                Attention.of(List.of(), 9, 0),
                Attention.of(List.of(), 9, 3),
                Attention.of(List.of(), 100_000, 100_000),
                Attention.of(signals(SignalKind.NO_REPLY, 1), 1, 0),
                Attention.of(signals(SignalKind.NO_REPLY, 500), 1, 0),
                1.0))
        .isSorted()
        .doesNotHaveDuplicates();
  }

  @Test
  void anErrorWeighsLessOnceTheAgentRecovered() {
    Signal error = signals(SignalKind.TOOL_ERROR, 1).get(0);

    assertThat(Attention.of(List.of(error.withRecovery(true)), 1, 0))
        .isLessThan(Attention.of(List.of(error.withRecovery(false)), 1, 0));
  }

  private static List<Signal> signals(SignalKind kind, int count) {
    return Collections.nCopies(count, Signal.of(kind, "", List.of(), "why"));
  }
}
