package dev.turnbook.reader.turn;

import dev.turnbook.reader.dialect.Activity;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A chat's trace that is no turn, such as making the chat's title or an embedding. The API serves
 * this record as it is.
 *
 * @param name the name of the span that did the work
 */
public record BackgroundWork(
    String traceId,
    String name,
    Instant startedAt,
    Instant endedAt,
    @Nullable String model,
    Usage usage,
    @Nullable String error) {

  /**
   * The first side call, chore or setup span, which makes a trace without words background work.
   * Null if there is none, or if an agent or a step lies outside the side calls and chores.
   */
  static @Nullable SpanNode spanOf(ObservedTrace trace) {
    SpanNode first = null;
    List<SpanNode> spans = trace.topDown();
    for (int at = 0; at < spans.size(); ) {
      SpanNode work = spans.get(at);
      boolean aside = work.is(Activity.CHORE) || work.seen().isSideCall();
      if (aside || work.is(Activity.SETUP)) {
        first = first == null ? work : first;
      } else if (!work.is(Activity.OTHER)) {
        return null;
      }
      at = aside ? work.end() : at + 1;
    }
    return trace.isCall() ? null : first;
  }

  static @Nullable BackgroundWork of(ObservedTrace trace) {
    SpanNode span = spanOf(trace);
    if (span == null) {
      return null;
    }
    SpanTimes times = new SpanTimes(trace, new HashSet<>());
    String error = span.seen().error();
    return new BackgroundWork(
        span.span().traceId(),
        span.span().name(),
        times.start(),
        times.end(),
        trace.topDown().stream()
            .flatMap(work -> Stream.ofNullable(work.seen().model()))
            .findFirst()
            .orElse(null),
        UsageCounter.of(trace, new ModelCalls(trace)),
        error != null ? error : trace.outermost().seen().error());
  }
}
