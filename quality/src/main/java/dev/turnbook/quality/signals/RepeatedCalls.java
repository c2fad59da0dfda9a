package dev.turnbook.quality.signals;

import dev.turnbook.query.signals.Exchange;
import dev.turnbook.query.signals.Signal;
import dev.turnbook.query.signals.SignalKind;
import dev.turnbook.query.signals.Surroundings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The agent called a tool again with the same arguments, and got the same result. Across turns only
 * failures count, since looking something up afresh is good practice.
 */
final class RepeatedCalls {
  private RepeatedCalls() {}

  static List<Signal> find(Surroundings at) {
    List<Exchange.Call> calls = at.current().calls();
    Map<CallKey, List<Exchange.Call>> alike = new LinkedHashMap<>();
    for (Exchange.Call call : calls) {
      alike.computeIfAbsent(CallKey.of(call), key -> new ArrayList<>()).add(call);
    }
    boolean anyFailed = calls.stream().anyMatch(Exchange.Call::failed);
    if (alike.size() == calls.size() && !anyFailed) {
      return List.of();
    }
    Set<CallKey> failedEarlier =
        at.earlier(anyFailed ? Surroundings.NEAR : 0)
            .flatMap(earlier -> earlier.calls().stream())
            .filter(Exchange.Call::failed)
            .map(CallKey::of)
            .collect(Collectors.toSet());
    Set<CallKey> looping =
        Loops.cycleIn(calls).stream().map(CallKey::of).collect(Collectors.toSet());
    List<Signal> found = new ArrayList<>();
    alike.forEach(
        (key, same) -> {
          if (key.isComparable() && (same.size() > 1 || failedEarlier.contains(key))) {
            Signal signal = signal(same);
            found.add(key.failed() || looping.contains(key) ? signal.countedElsewhere() : signal);
          }
        });
    return found;
  }

  private static Signal signal(List<Exchange.Call> same) {
    String name = same.get(0).name();
    return Signal.of(
        SignalKind.REPEATED_CALL,
        name,
        same.stream().map(Exchange.Call::message).toList(),
        same.size() == 1
            ? name + " was called again with arguments that had failed in an earlier turn."
            : name + " was called " + same.size() + " times with the same arguments.");
  }
}
