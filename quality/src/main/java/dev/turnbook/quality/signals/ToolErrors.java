package dev.turnbook.quality.signals;

import dev.turnbook.query.signals.Exchange;
import dev.turnbook.query.signals.Signal;
import dev.turnbook.query.signals.SignalKind;
import dev.turnbook.query.signals.Surroundings;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A tool failed. The agent recovered if the same tool worked after its last failure, or soon. */
final class ToolErrors {
  private ToolErrors() {}

  static List<Signal> find(Surroundings at) {
    Map<String, List<Exchange.Call>> failures = new LinkedHashMap<>();
    Set<String> working = new HashSet<>();
    for (Exchange.Call call : at.current().calls()) {
      if (call.failed()) {
        failures.computeIfAbsent(call.name(), name -> new ArrayList<>()).add(call);
        working.remove(call.name());
      } else if (worked(call)) {
        working.add(call.name());
      }
    }
    if (failures.isEmpty()) {
      return List.of();
    }
    at.later()
        .flatMap(later -> later.calls().stream())
        .filter(ToolErrors::worked)
        .forEach(call -> working.add(call.name()));
    return failures.entrySet().stream()
        .map(tool -> signal(tool.getValue()).withRecovery(working.contains(tool.getKey())))
        .toList();
  }

  /** A call that still waits for its result has not worked yet. */
  private static boolean worked(Exchange.Call call) {
    return !call.failed()
        && (call.resultMessage() != Exchange.NO_MESSAGE || call.print().result() != 0);
  }

  private static Signal signal(List<Exchange.Call> failed) {
    Exchange.Call last = failed.get(failed.size() - 1);
    String times = failed.size() == 1 ? "" : " " + failed.size() + " times";
    return Signal.of(
            SignalKind.TOOL_ERROR,
            last.name(),
            failed.stream()
                .flatMap(call -> Stream.of(call.message(), call.resultMessage()))
                .toList(),
            last.name() + " failed" + times + ": " + last.error())
        .countedElsewhere();
  }
}
