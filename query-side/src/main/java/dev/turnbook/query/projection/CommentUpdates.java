package dev.turnbook.query.projection;

import dev.turnbook.query.readmodel.ChatDocument;
import dev.turnbook.query.readmodel.ChatScores;
import dev.turnbook.query.readmodel.DocumentRows;
import dev.turnbook.query.readmodel.PostedComment;
import dev.turnbook.query.readmodel.RowJson;
import dev.turnbook.shared.event.ConversationEvent;
import dev.turnbook.shared.event.Stamp;
import dev.turnbook.shared.payload.PayloadSource;
import dev.turnbook.shared.score.Comment;
import dev.turnbook.shared.score.MessagePin;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Follows one chat's comments through a run of events. It reads none unless they may change. */
final class CommentUpdates {
  private final List<ConversationEvent.CommentRecorded> newPosts = new ArrayList<>();
  private final Set<Long> gone = new HashSet<>();
  private final ChatScores stored;

  CommentUpdates(ChatScores stored) {
    this.stored = stored;
  }

  void post(ConversationEvent.CommentRecorded post) {
    newPosts.add(post);
  }

  /** Takes the payloads that were withdrawn or deleted. */
  void remove(List<Long> payloads) {
    gone.addAll(payloads);
  }

  /** Returns how many comments are in force. */
  int save(
      DocumentRows.Editor rows,
      String conversation,
      PayloadSource content,
      PinnedMessages messages) {
    if (newPosts.isEmpty() && gone.isEmpty() && !messages.changed()) {
      return stored.comments();
    }
    List<PostedComment> before = stored.readComments(conversation, rows);
    List<PostedComment> now =
        Stream.concat(
                before.stream().filter(posted -> !gone.contains(posted.payload())),
                newPosts.stream()
                    .filter(post -> !gone.contains(post.comment().id()))
                    .map(post -> read(post, content)))
            .map(posted -> placed(posted, messages))
            .toList();
    if (!now.equals(before)) {
      rows.saveDocument(conversation, ChatDocument.COMMENTS, RowJson.write(now));
    }
    return now.size();
  }

  private static PostedComment read(ConversationEvent.CommentRecorded post, PayloadSource content) {
    long payload = post.comment().id();
    var pinned = MessagePin.Pinned.read(content.payload(payload), Comment.Content.class);
    Comment.Content said = pinned.content();
    Stamp stamp = post.stamp();
    var comment =
        new Comment(
            Long.toString(stamp.version()),
            said.text(),
            stamp.actor().name(),
            stamp.at(),
            said.traceId(),
            said.turnIndex(),
            null,
            null);
    return new PostedComment(payload, comment, pinned.pin());
  }

  private static PostedComment placed(PostedComment posted, PinnedMessages messages) {
    MessagePin pin = posted.pin();
    return pin == null
        ? posted
        : new PostedComment(posted.payload(), posted.comment().on(messages.targetOf(pin)), pin);
  }
}
