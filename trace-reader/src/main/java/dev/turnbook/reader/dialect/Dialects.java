package dev.turnbook.reader.dialect;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The known dialects. */
final class Dialects {
  /**
   * Each gives null for a span that it does not recognise. Where several answer the same question,
   * the first wins, so a vendor goes before the conventions that it bends.
   */
  private static final List<Function<Fields, @Nullable Dialect>> KNOWN =
      List.of(
          GenAiAttributes::onSpan,
          GenAiAttributes::inDetailsEvent,
          GenAiContentEvents::recognise,
          GenAiMessageEvents::recognise,
          SpanStatus::new);

  private Dialects() {}

  static List<Dialect> on(Fields span) {
    List<Dialect> found = new ArrayList<>();
    for (Function<Fields, @Nullable Dialect> recogniser : KNOWN) {
      Dialect dialect = recogniser.apply(span);
      if (dialect != null) {
        found.add(dialect);
      }
    }
    return found;
  }
}
