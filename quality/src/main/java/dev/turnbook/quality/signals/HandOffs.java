package dev.turnbook.quality.signals;

import dev.turnbook.query.signals.Exchange;
import dev.turnbook.query.signals.Signal;
import dev.turnbook.query.signals.SignalKind;
import dev.turnbook.query.signals.Surroundings;
import dev.turnbook.reader.turn.ToolNames;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The agent passed the conversation to a person. */
final class HandOffs {
  private static final Wording ANNOUNCEMENT =
      new Wording(
          List.of("ing you ", "red you ", "ted you "),
          "(i'm|i am|i've|i have) (now )?(transferring|transferred|connecting|connected|handing)"
              + " you (over )?(to|with) (an?|one of our|our) "
              + "(human|live|real person|representative|colleague|member of)");

  private HandOffs() {}

  static List<Signal> find(Surroundings at) {
    Signal found = in(at.current());
    // An announcement and the call that follows it a turn later are one hand-off.
    return found == null || at.previous().filter(HandOffs::happensIn).isPresent()
        ? List.of()
        : List.of(found);
  }

  static boolean happensIn(Exchange exchange) {
    return in(exchange) != null;
  }

  private static @Nullable Signal in(Exchange exchange) {
    boolean triedInVain = false;
    for (Exchange.Call call : exchange.calls()) {
      if (ToolNames.handsToPerson(call.name())) {
        if (!call.failed()) {
          return signal(
              call.message(), "The agent handed over to a person with " + call.name() + ".");
        }
        triedInVain = true;
      }
    }
    for (Exchange.Said said : exchange.assistant()) {
      if (!triedInVain && ANNOUNCEMENT.in(said.text()).isPresent()) {
        return signal(said.message(), "The agent said that it was handing over to a person.");
      }
    }
    return null;
  }

  private static Signal signal(int message, String detail) {
    return Signal.of(SignalKind.HAND_OFF, "", List.of(message), detail);
  }
}
