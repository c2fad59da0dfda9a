package dev.turnbook.reader.turn;

import dev.turnbook.reader.dialect.Activity;
import java.util.ArrayList;
import java.util.List;

/**
 * Cuts a trace that holds several turns where a model's history shows that an exchange is over. The
 * spans around several turns belong to none.
 */
final class TurnCutter {
  private TurnCutter() {}

  /** One slice for each turn. A trace with one turn is returned as it is. */
  static List<ObservedTrace> cut(ObservedTrace trace) {
    return slices(trace, byHistory(trace));
  }

  /**
   * The positions at which later turns start. A turn ends with its reply, so what follows, such as
   * a retrieval, belongs to the next.
   */
  private static List<Integer> byHistory(ObservedTrace trace) {
    List<Integer> starts = new ArrayList<>();
    List<SpanNode> askers = trace.outermostOf(node -> !node.isInternal() && asks(node));
    ExchangeTracker exchanges = new ExchangeTracker();
    for (int i = 0; askers.size() > 1 && i < askers.size(); i++) {
      if (exchanges.beginsAnother(withModelCalls(trace, askers.get(i)))) {
        starts.add(widestAncestorWithout(askers.get(i - 1), askers.get(i)).end());
      }
    }
    return starts;
  }

  private static boolean asks(SpanNode node) {
    return node.is(Activity.MODEL)
        || ((node.userFacingModelCalls() > 0 || !node.isAppFunction())
            && MessageHistory.question(node) != null);
  }

  private static List<SpanNode> withModelCalls(ObservedTrace trace, SpanNode asker) {
    List<SpanNode> spans = new ArrayList<>(List.of(asker));
    for (int at = asker.position() + 1; at < asker.end(); ) {
      SpanNode node = trace.topDown().get(at);
      if (node.is(Activity.MODEL)) {
        spans.add(node);
      }
      at = node.isInternal() ? node.end() : at + 1;
    }
    return spans;
  }

  static SpanNode widestAncestorWithout(SpanNode node, SpanNode other) {
    SpanNode widest = node;
    for (SpanNode up = node.parent(); up != null && !up.contains(other); up = up.parent()) {
      widest = up;
    }
    return widest;
  }

  static List<ObservedTrace> slices(ObservedTrace trace, List<Integer> starts) {
    if (starts.isEmpty()) {
      return List.of(trace);
    }
    List<ObservedTrace> slices = new ArrayList<>();
    int from = 0;
    for (int start : starts) {
      slices.add(trace.slice(from, start));
      from = start;
    }
    slices.add(trace.slice(from, trace.topDown().size()));
    return slices;
  }
}
