package dev.turnbook.reader.turn;

import dev.turnbook.reader.dialect.Activity;
import dev.turnbook.reader.dialect.Observation;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.SpanTree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The observed spans of one trace. Nothing here recurses, since traces can be very deep. */
final class Trace {
  private final SortedSet<String> flags = new TreeSet<>();
  private final List<Work> topDown = new ArrayList<>();
  private final List<Work> tops = new ArrayList<>();

  Trace(List<ReceivedSpan> spans) {
    SpanTree tree = new SpanTree(spans);
    Map<SpanTree.Node, Work> placed = new HashMap<>();
    // A span whose parent is missing lies somewhere below the root, where there is one.
    SpanTree.Node root =
        tree.tops().stream().filter(top -> top.depth() == 0).findFirst().orElse(null);
    if (root != null) {
      placed.put(root, place(root, null));
    }
    for (SpanTree.Node node : tree.topDown()) {
      if (!placed.containsKey(node)) {
        SpanTree.Node parent = node.parent() == null && node.depth() > 0 ? root : node.parent();
        placed.put(node, place(node, placed.get(parent)));
      }
    }
    if (root != null && tree.tops().size() > 1) {
      tops.get(0).children().sort(Comparator.comparing(Work::span, ReceivedSpan.BY_START));
    }
  }

  private Work place(SpanTree.Node node, @Nullable Work parent) {
    Work work = new Work(node.span(), new Observation(node.span(), flags), parent);
    topDown.add(work);
    if (parent == null) {
      tops.add(work);
    }
    return work;
  }

  /** What could not be read so far. */
  SortedSet<String> flags() {
    return flags;
  }

  /** Every span, each after its parent. */
  List<Work> topDown() {
    return topDown;
  }

  /** The root. Without one: the last agent at the top, else the last span there. */
  Work outermost() {
    Work outermost = tops.get(0);
    for (Work top : tops) {
      if (top.is(Activity.AGENT) || !outermost.is(Activity.AGENT)) {
        outermost = top;
      }
    }
    return outermost;
  }

  /** Whether the trace is only model and tool calls, with no span around them. */
  boolean isRootless() {
    return tops.stream().allMatch(top -> top.is(Activity.MODEL) || top.is(Activity.TOOL));
  }

  /** The spans in time order, each before its children, without the subtrees that are refused. */
  List<Work> earliestFirst(Predicate<Work> enter) {
    return walk(enter, false);
  }

  /** The same, with later siblings before earlier ones. */
  List<Work> latestFirst(Predicate<Work> enter) {
    return walk(enter, true);
  }

  private List<Work> walk(Predicate<Work> enter, boolean latestFirst) {
    List<Work> visited = new ArrayList<>();
    Deque<Work> waiting = new ArrayDeque<>();
    push(tops, latestFirst, waiting);
    while (!waiting.isEmpty()) {
      Work work = waiting.pop();
      if (enter.test(work)) {
        visited.add(work);
        push(work.children(), latestFirst, waiting);
      }
    }
    return visited;
  }

  private static void push(List<Work> siblings, boolean latestFirst, Deque<Work> waiting) {
    for (int i = 0; i < siblings.size(); i++) {
      waiting.push(siblings.get(latestFirst ? i : siblings.size() - 1 - i));
    }
  }
}
