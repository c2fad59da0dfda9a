package dev.turnbook.query.conversation;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.turnbook.query.model.ChatRows;
import dev.turnbook.query.model.Head;
import dev.turnbook.shared.failure.Refusal;
import java.util.Optional;

/** A whole conversation as the API shows it. */
public record ConversationView(
    @JsonUnwrapped ConversationSummary summary, @JsonUnwrapped Dialogue dialogue) {
  /** Empty unless the workspace has a conversation of this id. An erased one is refused. */
  public static Optional<ConversationView> of(String workspace, String id, ChatRows rows) {
    return head(workspace, id, rows)
        .map(
            head ->
                new ConversationView(ConversationSummary.of(head, rows), Dialogue.of(head, rows)));
  }

  static Optional<Head> head(String workspace, String id, ChatRows rows) {
    Optional<Head> found = rows.head(id).filter(head -> head.workspace().equals(workspace));
    if (found.filter(Head::erased).isPresent()) {
      throw new Refusal(Refusal.Reason.ERASED, "The conversation was erased");
    }
    return found.filter(head -> head.source() != null);
  }
}
