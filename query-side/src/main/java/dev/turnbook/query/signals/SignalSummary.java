package dev.turnbook.query.signals;

import java.util.List;

/** What a chat's header keeps of its signals. */
public record SignalSummary(List<SignalKind> kinds, double attention) {
  public static final SignalSummary NONE = new SignalSummary(List.of(), 0);

  public static SignalSummary of(List<Signal> signals, double attention) {
    return new SignalSummary(
        signals.stream().map(Signal::kind).distinct().sorted().toList(),
        Math.round(attention * 1000) / 1000.0);
  }
}
