package dev.turnbook.reader.turn;

import dev.turnbook.reader.span.ReceivedSpan;
import java.util.List;

/** What the server reads turns with. A release has one; see {@link Turns}. */
public interface TraceReader {
  TraceReader CURRENT = new TraceReader() {};

  default List<Turn> read(List<ReceivedSpan> spans) {
    return Turns.read(spans);
  }

  default boolean haveWords(List<ReceivedSpan> spans) {
    return Turns.haveWords(spans);
  }
}
