package dev.turnbook.query.projection;

import dev.turnbook.query.model.TraceRow;
import dev.turnbook.query.model.TurnKey;
import dev.turnbook.query.model.TurnOutline;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The outline of a trace's turn, with its place in the chat. */
record Outlined(TurnKey key, TurnOutline outline) {
  static Stream<Outlined> of(TraceRow trace) {
    return IntStream.range(0, trace.turns().size())
        .mapToObj(i -> new Outlined(trace.key(i), trace.turns().get(i)));
  }
}
