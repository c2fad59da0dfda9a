package dev.turnbook.query.conversation;

import dev.turnbook.query.figures.facts.Fact;
import dev.turnbook.query.figures.facts.FactSummary;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.FactRows;
import java.time.Instant;
import java.util.Optional;

/** How long a chat took, from its first turn's start to the latest end of a turn. */
final class ChatDuration {
  private ChatDuration() {}

  /** Empty without turns, and for an import without traces whose exchanges share one time. */
  static Optional<Long> millis(ChatHeader header, FactRows rows) {
    FactSummary figures = header.figures();
    if (figures.turns() == 0) {
      return Optional.empty();
    }
    Instant firstTraced = header.turnSummary().firstTurnAt();
    if (firstTraced != null) {
      return Optional.of(figures.endMillis() - firstTraced.toEpochMilli());
    }
    return rows.facts(header.id()).stream()
        .filter(fact -> fact.kind() == Fact.Kind.TURN)
        .findFirst()
        .map(first -> figures.endMillis() - first.atMillis())
        .filter(millis -> millis > 0);
  }
}
