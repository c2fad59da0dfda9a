package dev.turnbook.reader.span;

import io.opentelemetry.proto.common.v1.KeyValue;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Decides which spans of a trace count. A source that hands over whole traces, such as a pull from
 * Langfuse, numbers each delivery as an <i>edition</i> in its resource. The highest edition
 * replaces the others.
 */
public final class Editions {
  public static final String SOURCE = "turnbook.source";
  public static final String EDITION = "turnbook.edition";

  private Editions() {}

  /**
   * The spans that count after an arrival, earliest first. A span that was sent by OTLP wins over
   * an edition's copy of it.
   */
  public static List<ReceivedSpan> current(List<ReceivedSpan> known, List<ReceivedSpan> arrived) {
    List<ReceivedSpan> all =
        ElevenLabsEditions.winners(Stream.concat(known.stream(), arrived.stream()).toList());
    if (all.stream().noneMatch(Editions::inOne)) {
      return Spans.distinct(all);
    }
    List<ReceivedSpan> result = LangSmithTwins.withoutPulledCopies(withHighest(all));
    return sameButForNumber(result, known) ? known : result;
  }

  /**
   * Whether the span belongs to an edition, so that a later arrival may remove it from its trace.
   */
  public static boolean inOne(ReceivedSpan span) {
    return span.origin().edition().isPresent();
  }

  private static List<ReceivedSpan> withHighest(List<ReceivedSpan> all) {
    OptionalLong highest =
        all.stream().flatMapToLong(span -> span.origin().edition().stream()).max();
    Set<String> sent =
        all.stream().filter(span -> !inOne(span)).map(ReceivedSpan::id).collect(Collectors.toSet());
    return Spans.distinct(
        all.stream()
            .filter(
                span ->
                    !inOne(span)
                        || (span.origin().edition().equals(highest) && !sent.contains(span.id())))
            .toList());
  }

  private static boolean sameButForNumber(List<ReceivedSpan> next, List<ReceivedSpan> known) {
    return next.size() == known.size()
        && IntStream.range(0, next.size())
            .allMatch(
                i ->
                    next.get(i).otlp().toByteString().equals(known.get(i).otlp().toByteString())
                        && inOne(next.get(i)) == inOne(known.get(i))
                        && unnumbered(next.get(i)).equals(unnumbered(known.get(i))));
  }

  private static List<KeyValue> unnumbered(ReceivedSpan span) {
    return span.origin().resourceAttributes().pairs().stream()
        .filter(pair -> !pair.getKey().equals(EDITION))
        .toList();
  }
}
