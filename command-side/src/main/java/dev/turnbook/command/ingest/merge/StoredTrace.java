package dev.turnbook.command.ingest.merge;

import dev.turnbook.reader.span.ReceivedSpan;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Where a trace's distinct spans are now. A trace has shares or held spans, never both.
 *
 * @param shares by conversation id
 * @param erased whether the trace had spans of an erased chat
 * @param expired whether retention has left only the trace's totals
 * @param atLimit whether the trace has reached its {@link TraceLimit}
 */
record StoredTrace(
    TraceKey key,
    Map<String, Share> shares,
    List<ReceivedSpan> held,
    boolean erased,
    boolean expired,
    boolean atLimit) {
  /** One conversation's spans of the trace, and the payloads that hold them. */
  record Share(List<ReceivedSpan> spans, List<Long> payloads, boolean hasWords) {
    static final Share EMPTY = new Share(List.of(), List.of(), false);
  }

  static StoredTrace nothing(TraceKey key) {
    return new StoredTrace(key, Map.of(), List.of(), false, false, false);
  }

  Share shareOf(String conversation) {
    return shares.getOrDefault(conversation, Share.EMPTY);
  }

  List<ReceivedSpan> spans() {
    List<ReceivedSpan> spans = new ArrayList<>(held);
    shares.values().forEach(share -> spans.addAll(share.spans));
    return spans;
  }
}
