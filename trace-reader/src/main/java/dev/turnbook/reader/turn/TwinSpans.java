package dev.turnbook.reader.turn;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Finds twins: spans by which two libraries recorded one model call or tool run side by side. */
final class TwinSpans {
  /** JavaScript rounds start times down to the millisecond. */
  private static final long SLACK_NANOS = 1_000_000;

  /** How many running groups a span is compared with, so that a wide trace stays cheap. */
  private static final int MAX_RUNNING = 128;

  private TwinSpans() {}

  /**
   * Groups twins, each group in the trace's order. Twins are alike, the time of one covers the
   * other's, and no group has two spans of the same library and name.
   */
  static List<List<SpanNode>> group(
      List<SpanNode> spans, BiPredicate<SpanNode, SpanNode> areAlike) {
    List<SpanNode> byStart = new ArrayList<>(spans);
    byStart.sort(Comparator.comparingLong(SpanNode::startNanos));
    List<List<SpanNode>> groups = new ArrayList<>();
    Deque<List<SpanNode>> running = new ArrayDeque<>();
    for (SpanNode span : byStart) {
      running.removeIf(group -> group.get(0).endNanos() + SLACK_NANOS < span.startNanos());
      List<SpanNode> twins = find(running, span, areAlike);
      if (twins == null) {
        twins = new ArrayList<>(2);
        groups.add(twins);
        running.add(twins);
      }
      twins.add(span);
      if (running.size() > MAX_RUNNING) {
        running.remove();
      }
    }
    groups.forEach(group -> group.sort(Comparator.comparingInt(SpanNode::position)));
    return groups;
  }

  private static @Nullable List<SpanNode> find(
      Deque<List<SpanNode>> running, SpanNode span, BiPredicate<SpanNode, SpanNode> areAlike) {
    for (List<SpanNode> group : running) {
      SpanNode first = group.get(0);
      if ((lastsThrough(first, span) || lastsThrough(span, first))
          && group.stream().noneMatch(other -> haveOneRecorder(other, span))
          && areAlike.test(first, span)) {
        return group;
      }
    }
    return null;
  }

  private static boolean haveOneRecorder(SpanNode one, SpanNode other) {
    return one.library().equals(other.library()) && one.span().name().equals(other.span().name());
  }

  private static boolean lastsThrough(SpanNode outer, SpanNode inner) {
    return outer.startNanos() - SLACK_NANOS <= inner.startNanos()
        && inner.endNanos() <= outer.endNanos() + SLACK_NANOS;
  }
}
