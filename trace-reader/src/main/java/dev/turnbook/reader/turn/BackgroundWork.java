package dev.turnbook.reader.turn;

import dev.turnbook.reader.dialect.Activity;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A chat's trace that is no turn, such as making the chat's title or an embedding.
 *
 * @param name the name of the span that did the work
 */
public record BackgroundWork(
    String traceId,
    String name,
    Instant startedAt,
    Instant endedAt,
    @Nullable String model,
    List<Charge> charges,
    @Nullable String error) {

  public Usage usage() {
    return Charge.sum(charges);
  }

  /**
   * The first side call, chore or setup span, which makes a trace without words background work.
   * Null if there is none, or if an agent or a step lies outside the side calls and chores.
   */
  static @Nullable SpanNode spanOf(ObservedTrace trace) {
    SpanNode first = null;
    List<SpanNode> spans = trace.topDown();
    for (int at = 0; at < spans.size(); ) {
      SpanNode node = spans.get(at);
      boolean aside = node.is(Activity.CHORE) || node.observation().isSideCall();
      if (aside || node.is(Activity.SETUP)) {
        first = first == null ? node : first;
      } else if (!node.is(Activity.OTHER)) {
        return null;
      }
      at = aside ? node.end() : at + 1;
    }
    return trace.isVoiceCall() ? null : first;
  }

  static @Nullable BackgroundWork of(ObservedTrace trace) {
    SpanNode span = spanOf(trace);
    if (span == null) {
      return null;
    }
    SpanTimes times = new SpanTimes(trace, new HashSet<>());
    String error = span.observation().error();
    return new BackgroundWork(
        span.span().traceId(),
        span.span().name(),
        times.start(),
        times.end(),
        trace.topDown().stream()
            .flatMap(node -> Stream.ofNullable(node.observation().model()))
            .findFirst()
            .orElse(null),
        UsageCounter.chargesOf(trace, new ModelCalls(trace)),
        error != null ? error : trace.outermost().observation().error());
  }
}
