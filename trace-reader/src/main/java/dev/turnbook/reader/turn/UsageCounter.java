package dev.turnbook.reader.turn;

import com.google.common.collect.Lists;
import dev.turnbook.reader.dialect.Activity;
import dev.turnbook.reader.dialect.Observation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Sums a trace's usage without counting twice: a span's own usage counts only where nothing below
 * it reports any. What each span adds to the sum is charged to the calls at or below it.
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

  static List<Charge> chargesOf(ObservedTrace trace, ModelCalls modelCalls) {
    return chargesOf(trace, modelCalls, Map.of());
  }

  /** {@code speechSteps} are those of a spoken turn, by their spans. */
  static List<Charge> chargesOf(
      ObservedTrace trace, ModelCalls modelCalls, Map<SpanNode, Step> speechSteps) {
    Map<SpanNode, Count> counts = new HashMap<>();
    List<SpanNode> nodes = trace.topDown();
    List<Charge> charges = new ArrayList<>();
    // Spans are visited last first, so a subtree's charges are those added since its end.
    int[] chargesFrom = new int[nodes.size() + 1];
    for (int i = nodes.size() - 1; i >= 0; i--) {
      SpanNode node = nodes.get(i);
      Count below = counts.getOrDefault(node, Count.NONE);
      Count count = count(node, modelCalls.ownUsage(node), below);
      charge(
          charges.subList(chargesFrom[node.end()], charges.size()),
          node,
          modelCalls.spansOf(node),
          speechSteps.get(node),
          count.total().minus(below.total()),
          below.direct());
      chargesFrom[i] = charges.size();
      if (node.parent() != null) {
        counts.merge(node.parent(), count, Count::plus);
      }
    }
    Usage total = Charge.sum(charges);
    Charges.share(List.of(charges), null, total.withCacheInInput().minus(total));
    return List.copyOf(Lists.reverse(charges));
  }

  /**
   * Adds a span's charges to those below it.
   *
   * @param modelCall the spans that record the span's model call, if it stands for one
   * @param inner the usage of plain spans inside it, such as an HTTP client's
   */
  private static void charge(
      List<Charge> below,
      SpanNode node,
      List<SpanNode> modelCall,
      @Nullable Step speech,
      Usage added,
      Usage inner) {
    boolean reports = !added.equals(Usage.NONE);
    if (speech != null && added.equals(speech.usage())) {
      below.add(Charge.of(speech));
      return;
    }
    if (speech != null && speech.speech() != null && speech.usage() == null) {
      below.add(Charge.of(speech));
    }
    if (modelCall.isEmpty()) {
      if (reports) {
        Charges.share(List.of(below), node.observation().model(), added);
      }
      return;
    }
    String model = SpanSteps.first(modelCall, Observation::model);
    if (!inner.equals(Usage.NONE)) {
      below.replaceAll(charge -> charge.model() == null ? charge.withModel(model) : charge);
      Charges.share(List.of(below), model, added);
    } else if (reports || SpanSteps.first(modelCall, Observation::error) == null) {
      below.add(Charge.of(model, 1, added));
    }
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
