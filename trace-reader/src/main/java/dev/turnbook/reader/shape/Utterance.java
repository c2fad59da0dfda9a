package dev.turnbook.reader.shape;

import dev.turnbook.shared.message.Role;
import java.util.List;

/**
 * A message as a sender recorded it.
 *
 * @param finished whether it is marked as a complete answer, which makes later ones alternatives
 */
public record Utterance(Role role, List<Piece> pieces, boolean finished) {
  /** Whether a turn starts here. Some providers give tool results the user's role. */
  public boolean isQuestion() {
    return role == Role.USER && (has(Piece.Words.class) || !has(Piece.ToolResult.class));
  }

  /** Whether the assistant speaks here and uses no tool. */
  public boolean isAnswer() {
    return role == Role.ASSISTANT
        && (has(Piece.Words.class) || has(Piece.Media.class))
        && !usesTools();
  }

  public boolean usesTools() {
    return has(Piece.ToolCall.class) || has(Piece.ToolResult.class);
  }

  public boolean has(Class<? extends Piece> type) {
    for (int i = 0; i < pieces.size(); i++) {
      if (pieces.get(i).getClass() == type) {
        return true;
      }
    }
    return false;
  }
}
