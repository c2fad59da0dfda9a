package dev.turnbook.query.readmodel;

import dev.turnbook.query.signals.Signal;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A chat's signals in reading order, kept as {@link ChatDocument#SIGNALS}. */
public final class ChatSignals {
  private ChatSignals() {}

  /**
   * A signal and its exchange. In a conversation without a transcript, its messages are counted
   * from the turn's first, so that a late turn changes no other's signals.
   *
   * @param turn absent where only a transcript shows the exchange
   * @param agentVersion that of the turn's trace, if it has one
   */
  public record Placed(
      Signal signal, @Nullable TurnKey turn, long atMillis, @Nullable String agentVersion) {}

  /** Nothing is read for a chat without signals. */
  public static List<Placed> of(@Nullable ChatHeader header, DocumentRows rows) {
    return Optional.ofNullable(header)
        .filter(chat -> !chat.signals().kinds().isEmpty())
        .flatMap(chat -> rows.document(chat.id(), ChatDocument.SIGNALS))
        .map(json -> List.of(RowJson.read(json, Placed[].class)))
        .orElse(List.of());
  }
}
