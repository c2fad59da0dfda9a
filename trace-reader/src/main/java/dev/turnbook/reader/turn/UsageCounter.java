package dev.turnbook.reader.turn;

import dev.turnbook.reader.dialect.Activity;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Sums a trace's usage without counting twice: a span's own usage counts only where nothing below
 * it reports any.
 */
final class UsageCounter {
  /**
   * The usage counted in a span's subtree.
   *
   * @param apart the usage inside tools and agents. Some frameworks run those inside the span of
   *     the model call that asked for them, whose own count leaves them out.
   */
  private record Count(Usage direct, Usage apart) {
    static final Count NONE = new Count(Usage.NONE, Usage.NONE);

    Count plus(Count other) {
      return new Count(direct.plus(other.direct), apart.plus(other.apart));
    }

    Usage total() {
      return direct.plus(apart);
    }
  }

  private UsageCounter() {}

  static Usage of(ObservedTrace trace, ModelCalls modelCalls) {
    Map<SpanNode, Count> below = new HashMap<>();
    Usage total = Usage.NONE;
    List<SpanNode> nodes = trace.topDown();
    for (int i = nodes.size() - 1; i >= 0; i--) {
      SpanNode node = nodes.get(i);
      Count count = count(node, modelCalls.ownUsage(node), below.getOrDefault(node, Count.NONE));
      SpanNode parent = node.parent();
      if (parent == null) {
        total = total.plus(count.total());
      } else {
        below.merge(parent, count, Count::plus);
      }
    }
    return total.withCacheInInput();
  }

  private static Count count(SpanNode node, Usage own, Count below) {
    if (node.is(Activity.MODEL)) {
      return new Count(below.direct().orElse(own), below.apart());
    }
    Usage total = below.total().orElse(own);
    return node.is(Activity.OTHER)
        ? new Count(total.minus(below.apart()), below.apart())
        : new Count(Usage.NONE, total);
  }
}
