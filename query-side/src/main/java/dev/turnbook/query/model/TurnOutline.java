package dev.turnbook.query.model;

import dev.turnbook.query.matching.Exchange;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.reader.turn.TurnLink;
import java.time.Instant;

/** The little of a turn that ordering, joining and matching need. */
public record TurnOutline(Instant startedAt, Exchange words, boolean failed, TurnLink link) {
  public static TurnOutline of(Turn turn) {
    return new TurnOutline(turn.startedAt(), Exchange.of(turn), turn.failed(), turn.link());
  }
}
