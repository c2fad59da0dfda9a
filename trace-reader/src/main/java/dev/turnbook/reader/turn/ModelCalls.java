package dev.turnbook.reader.turn;

import io.opentelemetry.proto.trace.v1.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The model calls of a trace, each once. A framework and the client that it uses may both record a
 * call, one span inside the other or side by side.
 */
final class ModelCalls {
  /** JavaScript rounds start times down to this. */
  private static final long SLACK_NANOS = 1_000_000;

  /** The spans of each call, by the first of them, which is the innermost. */
  private final Map<Work, List<Work>> records = new HashMap<>();

  private final Map<Work, Usage> usage = new HashMap<>();

  ModelCalls(Trace trace) {
    Map<List<Long>, Work> latestByTokens = new HashMap<>();
    for (Work call : trace.topDown()) {
      if (!call.isModelCall()) {
        continue;
      }
      List<Work> spans = new ArrayList<>();
      Usage reported = Usage.NONE;
      for (Work span = call; span != null; span = span.sameCallOutside()) {
        spans.add(span);
        reported = reported.orElse(Usage.of(span.seen()));
        usage.put(span, Usage.NONE);
      }
      List<Long> tokens = List.of(reported.inputTokens(), reported.outputTokens());
      Work earlier = reported.inputTokens() > 0 ? latestByTokens.get(tokens) : null;
      Work first = earlier != null && areOneCall(earlier, call) ? earlier : call;
      latestByTokens.put(tokens, first);
      records.computeIfAbsent(first, absent -> new ArrayList<>()).addAll(spans);
      usage.merge(first, reported, Usage::orElse);
    }
  }

  /** What a span reports. All that is reported of a model call goes to one of its spans. */
  Usage ownUsage(Work work) {
    Usage ofCall = usage.get(work);
    return ofCall != null ? ofCall : Usage.of(work.seen());
  }

  /** The spans that record the call, best first. Empty unless this is the first of them. */
  List<Work> records(Work work) {
    return records.getOrDefault(work, List.of());
  }

  /** Given equal tokens: two libraries recorded them, and one's time holds the other's. */
  private static boolean areOneCall(Work one, Work other) {
    return !one.span().origin().scopeName().equals(other.span().origin().scopeName())
        && (holds(one.span().otlp(), other.span().otlp())
            || holds(other.span().otlp(), one.span().otlp()));
  }

  private static boolean holds(Span outer, Span inner) {
    return outer.getStartTimeUnixNano() - SLACK_NANOS <= inner.getStartTimeUnixNano()
        && inner.getEndTimeUnixNano() <= outer.getEndTimeUnixNano() + SLACK_NANOS;
  }
}
