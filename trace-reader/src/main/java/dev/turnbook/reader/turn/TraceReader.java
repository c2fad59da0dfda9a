package dev.turnbook.reader.turn;

import dev.turnbook.reader.shape.ParsedValues;
import dev.turnbook.reader.span.ReceivedSpan;
import java.util.List;

/**
 * Reads turns from spans. The server uses {@link #CURRENT}, and tests can put in another reader.
 */
public interface TraceReader {
  TraceReader CURRENT = Turns::read;

  record Reading(List<Turn> turns, TraceContext context) {}

  Reading read(List<ReceivedSpan> spans, ParsedValues values);
}
