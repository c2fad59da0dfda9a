package dev.turnbook.command.merge;

import dev.turnbook.reader.span.ReceivedSpan;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Where a trace's distinct spans are now. It has shares or held spans, never both.
 *
 * @param shares by conversation id
 * @param erased whether it had spans of an erased chat
 * @param expired whether only its totals are left
 */
record StoredTrace(
    TraceKey key,
    Map<String, Share> shares,
    List<ReceivedSpan> held,
    boolean erased,
    boolean expired) {
  record Share(List<ReceivedSpan> spans, boolean hasWords) {
    static final Share EMPTY = new Share(List.of(), false);
  }

  List<ReceivedSpan> spans() {
    return Stream.concat(
            held.stream(), shares.values().stream().flatMap(share -> share.spans.stream()))
        .toList();
  }
}
