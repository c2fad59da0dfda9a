package dev.turnbook.quality.signals;

import dev.turnbook.query.signals.Exchange;
import dev.turnbook.query.signals.Signal;
import dev.turnbook.query.signals.SignalKind;
import dev.turnbook.query.signals.Surroundings;
import dev.turnbook.reader.turn.Voice;
import java.util.List;

/** A caller cut the agent off again and again. Once or twice is how people talk. */
final class Interruptions {
  private static final int TIMES = 3;
  private static final int WITHIN_TURNS = 10;

  private Interruptions() {}

  static List<Signal> find(Surroundings at) {
    if (!wasInterrupted(at.current())
        || at.earlier(WITHIN_TURNS - 1).filter(Interruptions::wasInterrupted).count()
            != TIMES - 1) {
      return List.of();
    }
    return List.of(
        Signal.of(
            SignalKind.INTERRUPTIONS,
            "",
            at.current().assistant().stream().map(Exchange.Said::message).toList(),
            "The caller cut the agent off " + TIMES + " times within " + WITHIN_TURNS + " turns."));
  }

  private static boolean wasInterrupted(Exchange exchange) {
    Voice voice = exchange.voice();
    return voice != null && voice.interrupted();
  }
}
