package dev.turnbook.quality.signals;

import dev.turnbook.query.signals.Exchange;
import dev.turnbook.query.signals.Signal;
import dev.turnbook.query.signals.SignalKind;
import dev.turnbook.query.signals.Surroundings;
import dev.turnbook.reader.turn.Voice;
import java.util.List;
import java.util.Locale;

/** A caller waited so long for the agent's voice that the line seemed dead. */
final class DeadAir {
  private static final long MIN_MILLIS = 5000;

  private DeadAir() {}

  static List<Signal> find(Surroundings at) {
    Exchange exchange = at.current();
    Voice voice = exchange.voice();
    Long waited = voice == null ? null : voice.timeToFirstAudioMs();
    if (waited == null || waited < MIN_MILLIS) {
      return List.of();
    }
    return List.of(
        Signal.of(
            SignalKind.DEAD_AIR,
            "",
            exchange.assistant().stream().limit(1).map(Exchange.Said::message).toList(),
            String.format(Locale.ROOT, "The caller waited %.1f s in silence.", waited / 1000.0)));
  }
}
