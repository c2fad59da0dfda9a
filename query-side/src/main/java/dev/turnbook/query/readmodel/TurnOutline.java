package dev.turnbook.query.readmodel;

import dev.turnbook.query.conversation.search.Passage;
import dev.turnbook.query.projection.matching.ExchangeFingerprints;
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
    ExchangeFingerprints words,
    boolean failed,
    TurnLink link,
    long passage,
    TurnFacts facts) {
  public static TurnOutline of(Turn turn, Passage passage) {
    return new TurnOutline(
        turn.startedAt(),
        ExchangeFingerprints.of(turn),
        turn.failed(),
        turn.link(),
        passage.fingerprint(),
        TurnFacts.of(turn));
  }
}
