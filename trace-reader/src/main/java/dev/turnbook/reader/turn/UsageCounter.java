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

  static Usage of(ObservedTrace trace, ModelCalls calls) {
    Map<SpanNode, Count> below = new HashMap<>();
    Usage total = Usage.NONE;
    List<SpanNode> works = trace.topDown();
    for (int i = works.size() - 1; i >= 0; i--) {
      SpanNode work = works.get(i);
      Count count = count(work, calls.ownUsage(work), below.getOrDefault(work, Count.NONE));
      SpanNode parent = work.parent();
      if (parent == null) {
        total = total.plus(count.total());
      } else {
        below.merge(parent, count, Count::plus);
      }
    }
    return total.withCacheInInput();
  }

  private static Count count(SpanNode work, Usage own, Count below) {
    if (work.is(Activity.MODEL)) {
      return new Count(below.direct().orElse(own), below.apart());
    }
    Usage total = below.total().orElse(own);
    return work.is(Activity.OTHER)
        ? new Count(total.minus(below.apart()), below.apart())
        : new Count(Usage.NONE, total);
  }
}
