package dev.turnbook.reader.turn;

import static java.util.Objects.requireNonNull;

import dev.turnbook.reader.dialect.Activity;
import dev.turnbook.reader.dialect.Observation;
import dev.turnbook.reader.dialect.SpanMending;
import dev.turnbook.reader.shape.ParsedValues;
import dev.turnbook.reader.span.ElevenLabsEditions;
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
    this.topDown = walk(tops, node -> true, false);
    for (int position = topDown.size() - 1; position >= 0; position--) {
      topDown.get(position).setPositionAndSums(position);
    }
  }

  static ObservedTrace of(List<ReceivedSpan> spans, ParsedValues values) {
    SpanTree tree = new SpanTree(SpanMending.mended(ElevenLabsEditions.shown(spans)));
    Map<SpanTree.Node, SpanNode> placed = new HashMap<>();
    List<SpanNode> tops = new ArrayList<>();
    // A span whose parent is missing lies somewhere below the root, where there is one.
    SpanTree.Node root =
        tree.tops().stream().filter(top -> top.depth() == 0).findFirst().orElse(null);
    if (root != null) {
      // The root has its own memory limit, so that a huge span below it cannot cost the turn its
      // words.
      Observation observation = new Observation(root.span(), values.withOwnLimit());
      placed.put(root, place(root.span(), observation, null, tops));
    }

    SubAgents subAgents = new SubAgents();
    for (SpanTree.Node treeNode : tree.topDown()) {
      if (!placed.containsKey(treeNode)) {
        SpanTree.Node parent =
            treeNode.parent() == null && treeNode.depth() > 0 ? root : treeNode.parent();
        Observation observation = new Observation(treeNode.span(), values);
        SpanNode above = subAgents.parentOf(treeNode.span(), observation, placed.get(parent));
        SpanNode node = place(treeNode.span(), observation, above, tops);
        subAgents.note(node);
        placed.put(treeNode, node);
      }
    }
    subAgents.putInTimeOrder();
    if (root != null && tree.tops().size() > 1) {
      tops.get(0).children().sort(Comparator.comparing(SpanNode::span, ReceivedSpan.BY_START));
    }
    if (placed.values().stream().anyMatch(node -> node.observation().isOfVoiceCall())) {
      putInSpeakingOrder(tops);
      placed.values().forEach(node -> putInSpeakingOrder(node.children()));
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
            .filter(node -> node.observation().voiceFacts().position() != null)
            .sorted(
                Comparator.comparingLong(
                    node -> requireNonNull(node.observation().voiceFacts().position())))
            .toList()
            .iterator();
    siblings.replaceAll(
        node -> node.observation().voiceFacts().position() == null ? node : inOrder.next());
  }

  /** Whether any span is in a dialect of voice calls. */
  boolean isVoiceCall() {
    for (SpanNode node : topDown) {
      if (node.observation().isOfVoiceCall()) {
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
    for (SpanNode node : topDown.subList(from, to)) {
      if (node.end() <= to) {
        placed.put(
            node, place(node.span(), node.observation(), placed.get(node.parent()), sliceTops));
      }
    }
    return new ObservedTrace(sliceTops, rootless);
  }

  private static SpanNode place(
      ReceivedSpan span, Observation observation, @Nullable SpanNode parent, List<SpanNode> tops) {
    SpanNode node = new SpanNode(span, observation, parent);
    if (parent == null) {
      tops.add(node);
    }
    return node;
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
      SpanNode node = topDown.get(at);
      boolean match = matches.test(node);
      if (match) {
        found.add(node);
      }
      at = match || node.isInternal() ? node.end() : at + 1;
    }
    return found;
  }

  /** The spans that none of these slices holds. */
  List<SpanNode> around(List<ObservedTrace> slices) {
    Set<Observation> inside = new HashSet<>();
    slices.forEach(slice -> slice.topDown.forEach(node -> inside.add(node.observation())));
    return topDown.stream().filter(node -> !inside.contains(node.observation())).toList();
  }

  /** Whether the trace is only model and tool calls, with no span around them. */
  boolean isRootless() {
    return rootless;
  }

  /** How many model calls lie outside {@linkplain SpanNode#isInternal internal} spans. */
  int userFacingModelCalls() {
    int modelCallCount = 0;
    for (SpanNode top : tops) {
      modelCallCount += top.userFacingModelCalls();
    }
    return modelCallCount;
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
      SpanNode node = waiting.pop();
      if (enter.test(node)) {
        visited.add(node);
        push(node.children(), latestFirst, waiting);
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
