package dev.turnbook.webapp.review;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import dev.turnbook.query.conversation.PlacedWindow;
import dev.turnbook.query.conversation.Window;
import dev.turnbook.shared.score.Comment;
import dev.turnbook.shared.score.Score;
import dev.turnbook.shared.score.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Places a chat's comments and its messages' scores on the page: at their turn or message where the
 * page shows that, and else at the top.
 */
public final class ChatNotes {
  /**
   * The scores and comments of one target.
   *
   * @param pick absent for a target that is not on the page, or for a reader who cannot review
   */
  public record Note(
      Target target, List<Score> scores, List<Comment> comments, @Nullable Pick pick) {
    public boolean isEmpty() {
      return scores.isEmpty() && comments.isEmpty();
    }
  }

  /**
   * The notes of one entry.
   *
   * @param afterPart each message's, by the number of its last part among the entry's parts
   * @param ofTurn one for each trace of the turn
   */
  public record OfEntry(ListMultimap<Integer, Note> afterPart, List<Note> ofTurn) {}

  private final ListMultimap<Target, Score> scores = LinkedListMultimap.create();
  private final ListMultimap<Target, Comment> comments = LinkedListMultimap.create();
  private final List<Score> ofChat = new ArrayList<>();
  private final List<OfEntry> entries = new ArrayList<>();
  private final String conversation;
  private final @Nullable ReviewPanel panel;

  public ChatNotes(PlacedWindow placed, @Nullable ReviewPanel panel) {
    Window window = placed.window();
    this.conversation = window.summary().id();
    this.panel = panel;
    for (Score score : window.scores()) {
      boolean ofMessage = score.messageIndex() != null || score.earlierMessage() != null;
      (ofMessage ? scores.get(score.target()) : ofChat).add(score);
    }
    window.comments().forEach(comment -> comments.put(comment.target(), comment));
    for (int i = 0; i < placed.numbers().size(); i++) {
      entries.add(place(window.entries().get(i), placed.numbers().get(i).toString()));
    }
  }

  /** Absent for a reader who cannot review. */
  public @Nullable ReviewPanel panel() {
    return panel;
  }

  /** The scores of neither a turn nor a message. */
  public List<Score> chatScores() {
    return ofChat;
  }

  public OfEntry ofEntry(int index) {
    return entries.get(index);
  }

  /** The whole chat's comments, and then whatever has no place on this page. */
  public List<Note> atTop() {
    return Stream.of(Set.of(Target.CONVERSATION), comments.keySet(), scores.keySet())
        .flatMap(Set::stream)
        .distinct()
        .map(target -> new Note(target, scores.get(target), comments.get(target), null))
        .filter(note -> !note.isEmpty())
        .toList();
  }

  public String link(Target target) {
    String link = ReviewWords.link(conversation, target);
    return panel == null ? link : panel.keepingList(link);
  }

  private OfEntry place(Window.Entry entry, String turn) {
    ListMultimap<Integer, Note> afterPart = ArrayListMultimap.create();
    List<Integer> indexes = entry.importedIndexes();
    if (!indexes.isEmpty() && (panel != null || !scores.isEmpty() || !comments.isEmpty())) {
      List<JsonNode> messages = entry.messages();
      int parts = 0;
      for (int i = 0; i < indexes.size(); i++) {
        int own = messages.get(i).path("parts").size();
        parts += own;
        if (own > 0) {
          afterPart.put(parts - 1, take(Target.message(indexes.get(i)), turn, true));
        }
      }
    }
    List<Note> ofTurn = new ArrayList<>();
    entry.turnTargets().forEach(target -> ofTurn.add(take(target, turn, ofTurn.isEmpty())));
    return new OfEntry(afterPart, ofTurn);
  }

  private Note take(Target target, String turn, boolean canBePicked) {
    return new Note(
        target,
        scores.removeAll(target),
        comments.removeAll(target),
        panel != null && canBePicked ? new Pick(target, turn) : null);
  }
}
