package dev.turnbook.reader.turn;

import dev.turnbook.reader.shape.Piece;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The model calls of a trace, each once. A framework and the client that it uses may both record a
 * call, one span inside the other or side by side.
 */
final class ModelCalls {
  /** The spans of each call, by the first of them, which is the innermost. */
  private final Map<SpanNode, List<SpanNode>> records = new HashMap<>();

  private final Map<SpanNode, Usage> usage = new HashMap<>();

  ModelCalls(ObservedTrace trace) {
    List<SpanNode> innermost = trace.topDown().stream().filter(SpanNode::isModelCall).toList();
    for (SpanNode call : innermost) {
      Usage reported = Usage.NONE;
      for (SpanNode span : withSpansAround(call)) {
        reported = reported.orElse(Usage.of(span.seen()));
        usage.put(span, Usage.NONE);
      }
      usage.put(call, reported);
    }
    for (List<SpanNode> twins : Twins.group(innermost, this::areAlike)) {
      List<SpanNode> spans = new ArrayList<>();
      Usage reported = Usage.NONE;
      for (SpanNode twin : twins) {
        spans.addAll(withSpansAround(twin));
        reported = reported.orElse(ownUsage(twin));
        usage.put(twin, Usage.NONE);
      }
      records.put(twins.get(0), spans);
      usage.put(twins.get(0), reported.withCacheInInput());
    }
  }

  /** What a span reports. All that is reported of a model call goes to one of its spans. */
  Usage ownUsage(SpanNode work) {
    Usage ofCall = usage.get(work);
    return ofCall != null ? ofCall : Usage.of(work.seen());
  }

  /** The spans that record the call, best first. Empty unless this is the first of them. */
  List<SpanNode> records(SpanNode work) {
    return records.getOrDefault(work, List.of());
  }

  private static List<SpanNode> withSpansAround(SpanNode call) {
    List<SpanNode> spans = new ArrayList<>(2);
    for (SpanNode span = call; span != null; span = span.sameCallOutside()) {
      spans.add(span);
    }
    return spans;
  }

  /**
   * Between two libraries, equal tokens or equal words are enough. Spans that name one library, as
   * after a Collector or a file has dropped the names, need both, and different parents.
   */
  private boolean areAlike(SpanNode one, SpanNode other) {
    Usage these = ownUsage(one);
    Usage those = ownUsage(other);
    boolean sameOutput = these.outputTokens() == those.outputTokens();
    boolean sameTokens =
        sameOutput && these.inputTokens() > 0 && these.inputTokens() == those.inputTokens();
    if (one.library().equals(other.library())) {
      return sameTokens
          && !Objects.equals(one.parent(), other.parent())
          && Objects.equals(one.seen().model(), other.seen().model())
          && saySame(one, other);
    }
    boolean mayAgree = sameOutput || these.outputTokens() == 0 || those.outputTokens() == 0;
    return sameTokens || (mayAgree && saySame(one, other));
  }

  private static boolean saySame(SpanNode one, SpanNode other) {
    List<Piece> answer = answer(one);
    return !answer.isEmpty()
        && answer.equals(answer(other))
        && Objects.equals(MessageHistory.asked(one), MessageHistory.asked(other));
  }

  private static List<Piece> answer(SpanNode call) {
    return MessageHistory.added(call).stream()
        .flatMap(message -> message.pieces().stream())
        .toList();
  }
}
