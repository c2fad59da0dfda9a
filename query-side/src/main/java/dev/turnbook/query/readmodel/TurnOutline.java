package dev.turnbook.query.readmodel;

import dev.turnbook.query.conversation.search.Passage;
import dev.turnbook.query.projection.matching.ExchangeFingerprints;
import dev.turnbook.reader.turn.Step;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.reader.turn.TurnLink;
import java.time.Instant;

/**
 * The little of a turn that ordering, joining and matching need.
 *
 * @param passage the fingerprint of its text in the search index
 * @param flagged whether something of it could not be read
 */
public record TurnOutline(
    Instant startedAt,
    ExchangeFingerprints words,
    boolean failed,
    TurnLink link,
    long passage,
    boolean hasWords,
    boolean flagged,
    boolean callsModel) {
  public static TurnOutline of(Turn turn, Passage passage) {
    return new TurnOutline(
        turn.startedAt(),
        ExchangeFingerprints.of(turn),
        turn.failed(),
        turn.link(),
        passage.fingerprint(),
        turn.hasWords(),
        !turn.flags().isEmpty(),
        turn.steps().stream().anyMatch(step -> step.kind() == Step.Kind.LLM));
  }
}
