package dev.turnbook.query.projection;

import dev.turnbook.query.figures.facts.Fact;
import dev.turnbook.query.figures.facts.FactMaker;
import dev.turnbook.query.figures.facts.TimeSlots;
import dev.turnbook.query.readmodel.KeyedTurn;
import dev.turnbook.query.readmodel.TraceRow;
import dev.turnbook.query.readmodel.TurnKey;
import dev.turnbook.reader.turn.BackgroundWork;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A chat's share of a trace, before and after a run of events. */
record ChangedTrace(
    @Nullable TraceRow old,
    TraceRow now,
    List<KeyedTurn> turns,
    @Nullable BackgroundWork background) {
  /** A row without turns does not say when its background work was. */
  boolean knowsItsOldSlots() {
    return old == null || !old.turns().isEmpty();
  }

  List<Long> oldSlots() {
    return old == null
        ? List.of()
        : old.turns().stream().map(turn -> TimeSlots.of(turn.startedAt().toEpochMilli())).toList();
  }

  Stream<TurnKey> oldAndNewKeys() {
    return Stream.concat(old == null ? Stream.of() : old.keys().stream(), now.keys().stream());
  }

  /** The facts that the trace has now, in a chat without scores whose turns are not joined. */
  List<Fact> facts(FactMaker maker) {
    FactMaker.Origin origin = WholeChatFacts.originOf(List.of(now));
    return background != null
        ? List.of(maker.ofBackground(background, origin))
        : turns.stream()
            .map(turn -> maker.ofTurn(turn.turn(), origin, List.of(), step -> now.traceId()))
            .toList();
  }
}
