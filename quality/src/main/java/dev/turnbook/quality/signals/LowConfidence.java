package dev.turnbook.quality.signals;

import dev.turnbook.query.signals.Exchange;
import dev.turnbook.query.signals.Signal;
import dev.turnbook.query.signals.SignalKind;
import dev.turnbook.query.signals.Surroundings;
import dev.turnbook.reader.turn.Voice;
import java.util.List;

/** Speech recognition was unsure of the caller's words. */
final class LowConfidence {
  private static final double SURE_ENOUGH = 0.6;

  private LowConfidence() {}

  static List<Signal> find(Surroundings at) {
    Voice voice = at.current().voice();
    Double confidence = voice == null ? null : voice.confidence();
    // Recognisers that give no confidence report 0.
    if (confidence == null || !(confidence > 0 && confidence < SURE_ENOUGH)) {
      return List.of();
    }
    return List.of(
        Signal.of(
            SignalKind.LOW_CONFIDENCE,
            "",
            at.current().user().stream().map(Exchange.Said::message).toList(),
            "Speech recognition was only " + Math.round(100 * confidence) + "% sure."));
  }
}
