package dev.turnbook.reader.span;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The distinct spans of one trace as a forest. A <i>top</i> is a root, a span whose parent is
 * missing, or the earliest span of a parent loop. Nothing here recurses, since traces can be very
 * deep.
 */
public final class SpanTree {
  private final List<Node> tops = new ArrayList<>();
  private final List<Node> topDown = new ArrayList<>();

  /** A span with its parent and children. */
  public static final class Node {
    private final ReceivedSpan span;
    private final List<Node> children = new ArrayList<>();
    private @Nullable Node parent;
    private int depth = -1;

    private Node(ReceivedSpan span) {
      this.span = span;
    }

    public ReceivedSpan span() {
      return span;
    }

    public @Nullable Node parent() {
      return parent;
    }

    /** Earliest first. */
    public List<Node> children() {
      return children;
    }

    /** The least possible distance from the root: a top whose parent is missing is at 1. */
    public int depth() {
      return depth;
    }
  }

  /** Takes distinct spans, in any order. */
  public SpanTree(Collection<ReceivedSpan> spans) {
    Map<String, Node> byId = new LinkedHashMap<>();
    spans.stream()
        .sorted(ReceivedSpan.BY_START)
        .forEach(span -> byId.put(span.id(), new Node(span)));
    for (Node node : byId.values()) {
      node.parent = byId.get(node.span.parentId());
      if (node.parent != null) {
        node.parent.children.add(node);
      }
    }
    byId.values().stream().filter(node -> node.parent == null).forEach(this::addTop);
    for (Node node : byId.values()) {
      if (node.depth < 0) {
        addTop(cutLoopAbove(node));
      }
    }
  }

  public List<Node> tops() {
    return tops;
  }

  /** Every span, each after its parent. */
  public List<Node> topDown() {
    return topDown;
  }

  private void addTop(Node top) {
    tops.add(top);
    top.depth = top.span.parentId() == null ? 0 : 1;
    int next = topDown.size();
    topDown.add(top);
    while (next < topDown.size()) {
      Node node = topDown.get(next++);
      for (Node child : node.children) {
        child.depth = node.depth + 1;
        topDown.add(child);
      }
    }
  }

  private static Node cutLoopAbove(Node start) {
    Set<Node> seen = new HashSet<>();
    Node inLoop = start;
    while (seen.add(inLoop)) {
      inLoop = requireNonNull(inLoop.parent);
    }
    Node earliest = inLoop;
    for (Node node = requireNonNull(inLoop.parent);
        node != inLoop;
        node = requireNonNull(node.parent)) {
      if (ReceivedSpan.BY_START.compare(node.span, earliest.span) < 0) {
        earliest = node;
      }
    }
    requireNonNull(earliest.parent).children.remove(earliest);
    earliest.parent = null;
    return earliest;
  }
}
