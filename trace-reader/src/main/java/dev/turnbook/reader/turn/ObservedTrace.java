package dev.turnbook.reader.turn;

import static java.util.Objects.requireNonNull;

import dev.turnbook.reader.dialect.Activity;
import dev.turnbook.reader.dialect.Observation;
import dev.turnbook.reader.dialect.SpanMending;
import dev.turnbook.reader.shape.ParsedValues;
import dev.turnbook.reader.span.CallEditions;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.SpanTree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One trace as a tree of {@link SpanNode}s, or the slice of it that holds one turn. Nothing here
 * recurses, since traces can be very deep.
 */
final class ObservedTrace {
  private final List<SpanNode> tops;
  private final List<SpanNode> topDown;
  private final boolean rootless;

  private ObservedTrace(List<SpanNode> tops, boolean rootless) {
    this.tops = tops;
    this.rootless = rootless;
    this.topDown = walk(tops, work -> true, false);
    for (int position = topDown.size() - 1; position >= 0; position--) {
      topDown.get(position).settle(position);
    }
  }

  static ObservedTrace of(List<ReceivedSpan> spans, ParsedValues values) {
    SpanTree tree = new SpanTree(SpanMending.mended(CallEditions.shown(spans)));
    Map<SpanTree.Node, SpanNode> placed = new HashMap<>();
    List<SpanNode> tops = new ArrayList<>();
    // A span whose parent is missing lies somewhere below the root, where there is one.
    SpanTree.Node root =
        tree.tops().stream().filter(top -> top.depth() == 0).findFirst().orElse(null);
    if (root != null) {
      // The root has its own memory limit, so that a huge span below it cannot cost the turn its
      // words.
      Observation seen = new Observation(root.span(), values.withOwnLimit());
      placed.put(root, place(root.span(), seen, null, tops));
    }

    SubAgents subAgents = new SubAgents();
    for (SpanTree.Node node : tree.topDown()) {
      if (!placed.containsKey(node)) {
        SpanTree.Node parent = node.parent() == null && node.depth() > 0 ? root : node.parent();
        Observation seen = new Observation(node.span(), values);
        SpanNode above = subAgents.parentOf(node.span(), seen, placed.get(parent));
        SpanNode work = place(node.span(), seen, above, tops);
        subAgents.note(work);
        placed.put(node, work);
      }
    }
    subAgents.putInTimeOrder();
    if (root != null && tree.tops().size() > 1) {
      tops.get(0).children().sort(Comparator.comparing(SpanNode::span, ReceivedSpan.BY_START));
    }
    if (placed.values().stream().anyMatch(work -> work.seen().isOfCall())) {
      putInSpeakingOrder(tops);
      placed.values().forEach(work -> putInSpeakingOrder(work.children()));
    }
    return new ObservedTrace(
        tops, tops.stream().allMatch(top -> top.is(Activity.MODEL) || top.is(Activity.TOOL)));
  }

  /**
   * Sorts the siblings that have a speaking position among themselves. The others stay in place.
   */
  private static void putInSpeakingOrder(List<SpanNode> siblings) {
    Iterator<SpanNode> inOrder =
        siblings.stream()
            .filter(work -> work.seen().voicing().position() != null)
            .sorted(
                Comparator.comparingLong(work -> requireNonNull(work.seen().voicing().position())))
            .toList()
            .iterator();
    siblings.replaceAll(work -> work.seen().voicing().position() == null ? work : inOrder.next());
  }

  /** Whether any span is in a dialect of voice calls. */
  boolean isCall() {
    for (SpanNode work : topDown) {
      if (work.seen().isOfCall()) {
        return true;
      }
    }
    return false;
  }

  /**
   * The spans between two positions of {@link #topDown}, without any whose subtree reaches further.
   */
  ObservedTrace slice(int from, int to) {
    Map<SpanNode, SpanNode> placed = new HashMap<>();
    List<SpanNode> sliceTops = new ArrayList<>();
    for (SpanNode work : topDown.subList(from, to)) {
      if (work.end() <= to) {
        placed.put(work, place(work.span(), work.seen(), placed.get(work.parent()), sliceTops));
      }
    }
    return new ObservedTrace(sliceTops, rootless);
  }

  private static SpanNode place(
      ReceivedSpan span, Observation seen, @Nullable SpanNode parent, List<SpanNode> tops) {
    SpanNode work = new SpanNode(span, seen, parent);
    if (parent == null) {
      tops.add(work);
    }
    return work;
  }

  /** Every span in time order, each before those below it. */
  List<SpanNode> topDown() {
    return topDown;
  }

  /** The root. Without a root: the last top-level agent, else the last top-level span. */
  SpanNode outermost() {
    SpanNode outermost = tops.get(0);
    for (SpanNode top : tops) {
      if (top.is(Activity.AGENT) || !outermost.is(Activity.AGENT)) {
        outermost = top;
      }
    }
    return outermost;
  }

  /** The matching spans that lie neither in another match nor below an internal span. */
  List<SpanNode> outermostOf(Predicate<SpanNode> matches) {
    List<SpanNode> found = new ArrayList<>();
    for (int at = 0; at < topDown.size(); ) {
      SpanNode work = topDown.get(at);
      boolean match = matches.test(work);
      if (match) {
        found.add(work);
      }
      at = match || work.isBackstage() ? work.end() : at + 1;
    }
    return found;
  }

  /** The spans that none of these slices holds. */
  List<SpanNode> around(List<ObservedTrace> slices) {
    Set<Observation> inside = new HashSet<>();
    slices.forEach(slice -> slice.topDown.forEach(work -> inside.add(work.seen())));
    return topDown.stream().filter(work -> !inside.contains(work.seen())).toList();
  }

  /** Whether the trace is only model and tool calls, with no span around them. */
  boolean isRootless() {
    return rootless;
  }

  /** How many model calls lie outside {@linkplain SpanNode#isInternal internal} spans. */
  int spokenCalls() {
    int calls = 0;
    for (SpanNode top : tops) {
      calls += top.spokenCalls();
    }
    return calls;
  }

  /**
   * The spans in time order, each before its children. A span that fails the test is skipped with
   * its subtree.
   */
  List<SpanNode> earliestFirst(Predicate<SpanNode> enter) {
    return walk(tops, enter, false);
  }

  /** Like {@link #earliestFirst}, with later siblings before earlier ones. */
  List<SpanNode> latestFirst(Predicate<SpanNode> enter) {
    return walk(tops, enter, true);
  }

  private static List<SpanNode> walk(
      List<SpanNode> tops, Predicate<SpanNode> enter, boolean latestFirst) {
    List<SpanNode> visited = new ArrayList<>();
    Deque<SpanNode> waiting = new ArrayDeque<>();
    push(tops, latestFirst, waiting);
    while (!waiting.isEmpty()) {
      SpanNode work = waiting.pop();
      if (enter.test(work)) {
        visited.add(work);
        push(work.children(), latestFirst, waiting);
      }
    }
    return visited;
  }

  private static void push(List<SpanNode> siblings, boolean latestFirst, Deque<SpanNode> waiting) {
    for (int i = 0; i < siblings.size(); i++) {
      waiting.push(siblings.get(latestFirst ? i : siblings.size() - 1 - i));
    }
  }
}
