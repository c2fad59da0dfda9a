package dev.turnbook.quality.signals;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.query.signals.SignalKind;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VoiceSignalsTest {
  @ParameterizedTest
  @CsvSource({"5000, 1", "4999, 0", ", 0"})
  void deadAirIsFiveSeconds(Long waited, int signals) {
    assertThat(TracedTurn.signals(SignalKind.DEAD_AIR, turn().spoken(null, false, waited)))
        .hasSize(signals);
  }

  @ParameterizedTest
  @CsvSource({"0.59, 1", "0.6, 0", "0, 0", ", 0"})
  void aConfidenceOfZeroIsNotALowOne(Double confidence, int signals) {
    assertThat(
            TracedTurn.signals(SignalKind.LOW_CONFIDENCE, turn().spoken(confidence, false, null)))
        .hasSize(signals);
  }

  @ParameterizedTest
  @CsvSource({"xx, 0", "x.x.x, 1", "xxxxxxxxxxxx, 1", "x....x....x, 0"})
  void threeInterruptionsInTenTurnsAreOneSignal(String cutOff, int signals) {
    TracedTurn[] turns =
        cutOff
            .chars()
            .mapToObj(mark -> turn().spoken(null, mark == 'x', null))
            .toArray(TracedTurn[]::new);

    assertThat(TracedTurn.signals(SignalKind.INTERRUPTIONS, turns)).hasSize(signals);
  }

  private static TracedTurn turn() {
    return new TracedTurn(0, "q", "a");
  }
}
