package dev.turnbook.query.model;

import dev.turnbook.query.matching.Exchange;
import dev.turnbook.query.search.Passage;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.reader.turn.TurnLink;
import java.time.Instant;

/**
 * The little of a turn that ordering, joining, matching and analytics need.
 *
 * @param passage the fingerprint of its text in the search index
 */
public record TurnOutline(
    Instant startedAt,
    Exchange words,
    boolean failed,
    TurnLink link,
    long passage,
    TurnFacts facts) {
  public static TurnOutline of(Turn turn, Passage passage) {
    return new TurnOutline(
        turn.startedAt(),
        Exchange.of(turn),
        turn.failed(),
        turn.link(),
        passage.fingerprint(),
        TurnFacts.of(turn));
  }
}
