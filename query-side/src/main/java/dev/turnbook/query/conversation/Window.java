package dev.turnbook.query.conversation;

import dev.turnbook.shared.score.Score;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A stretch of a conversation, in reading order.
 *
 * @param scores those of no single turn
 * @param earlier the cursor of the window before this one, if there is one
 */
public record Window(
    ConversationSummary summary,
    List<Score> scores,
    List<Entry> entries,
    @Nullable String earlier,
    @Nullable String later) {
  /**
   * A turn with its messages, messages that no turn produced, or a turn that matches none.
   *
   * @param cursor of the window that starts here
   * @param turn its message indexes count from the conversation's start only in an imported one
   */
  public record Entry(String cursor, List<JsonNode> messages, @Nullable TurnView turn) {}
}
