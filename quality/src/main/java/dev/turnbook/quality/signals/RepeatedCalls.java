package dev.turnbook.quality.signals;

import dev.turnbook.query.signals.Exchange;
import dev.turnbook.query.signals.Signal;
import dev.turnbook.query.signals.SignalKind;
import dev.turnbook.query.signals.Surroundings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The agent called a tool again with the same arguments, and got the same result. */
final class RepeatedCalls {
  private RepeatedCalls() {}

  static List<Signal> find(Surroundings at) {
    Map<List<Object>, List<Exchange.Call>> alike = new LinkedHashMap<>();
    for (Exchange.Call call : at.current().calls()) {
      if (call.print().arguments() != 0) {
        alike
            .computeIfAbsent(List.of(call.name(), call.print()), key -> new ArrayList<>())
            .add(call);
      }
    }
    return alike.values().stream()
        .filter(calls -> calls.size() > 1)
        .map(
            calls ->
                Signal.of(
                    SignalKind.REPEATED_CALL,
                    calls.get(0).name(),
                    calls.stream().map(Exchange.Call::message).toList(),
                    "%s was called %d times with the same arguments."
                        .formatted(calls.get(0).name(), calls.size())))
        .toList();
  }
}
