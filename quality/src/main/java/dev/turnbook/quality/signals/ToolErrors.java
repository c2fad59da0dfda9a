package dev.turnbook.quality.signals;

import dev.turnbook.query.signals.Exchange;
import dev.turnbook.query.signals.Signal;
import dev.turnbook.query.signals.SignalKind;
import dev.turnbook.query.signals.Surroundings;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A tool failed. The agent recovered if the same tool worked soon after. */
final class ToolErrors {
  private ToolErrors() {}

  static List<Signal> find(Surroundings at) {
    List<Exchange.Call> calls = at.current().calls();
    List<Signal> found = new ArrayList<>();
    for (int i = 0; i < calls.size(); i++) {
      Exchange.Call call = calls.get(i);
      if (call.error() != null) {
        boolean recovered =
            Stream.concat(
                    calls.stream().skip(i + 1L),
                    at.later().flatMap(later -> later.calls().stream()))
                .anyMatch(next -> next.error() == null && next.name().equals(call.name()));
        found.add(
            Signal.of(
                    SignalKind.TOOL_ERROR,
                    call.name(),
                    List.of(call.message(), call.resultMessage()),
                    "%s failed: %s".formatted(call.name(), call.error()))
                .withRecovery(recovered)
                .countedElsewhere());
      }
    }
    return found;
  }
}
