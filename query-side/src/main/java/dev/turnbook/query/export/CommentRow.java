package dev.turnbook.query.export;

import dev.turnbook.query.conversation.ConversationSummary;
import dev.turnbook.query.conversation.ScannedConversation;
import dev.turnbook.query.conversation.Window;
import dev.turnbook.shared.score.Comment;
import dev.turnbook.shared.score.Target;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A row of the table "comments".
 *
 * @param turn the turn's index in the conversation; absent unless the comment is on a turn
 */
record CommentRow(ConversationSummary chat, @Nullable Long turn, Comment comment) {
  static TableLayout<CommentRow> layout() {
    return TableLayout.of(CommentRow::allOf, CommentRow::chat)
        .with(
            List.of(
                Column.text("comment_id", row -> row.comment.id()),
                Column.integer("turn_index", CommentRow::turn),
                Column.integer("message_index", row -> messageIndex(row.comment.target())),
                Column.integer("earlier_version", row -> earlierVersion(row.comment.target())),
                Column.text("trace_id", row -> row.comment.traceId()),
                Column.text("text", row -> row.comment.text()),
                Column.text("author", row -> row.comment.author()),
                Column.time("posted_at", row -> row.comment.at())));
  }

  static @Nullable Long messageIndex(Target target) {
    Integer index = target.messageIndex();
    return index == null ? null : Long.valueOf(index);
  }

  static @Nullable Long earlierVersion(Target target) {
    Target.EarlierMessage earlier = target.earlierMessage();
    return earlier == null ? null : earlier.version();
  }

  private static List<CommentRow> allOf(ScannedConversation chat) {
    Map<Target, Long> turnIndexes = new HashMap<>();
    List<Window.Entry> turns = chat.view().messages().turns();
    for (int i = 0; i < turns.size(); i++) {
      for (Target target : turns.get(i).turnTargets()) {
        turnIndexes.put(target, (long) i);
      }
    }
    return chat.view().comments().stream()
        .map(comment -> new CommentRow(chat.summary(), turnIndexes.get(comment.target()), comment))
        .toList();
  }
}
