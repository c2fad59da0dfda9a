package dev.turnbook.query.model;

import dev.turnbook.shared.score.Score;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The scores in force of one chat, kept as {@link Document#SCORES}.
 *
 * @param traced by the id of the trace that brought them, which orders them, except within a page
 * @param posted oldest first
 */
public record ChatScores(Map<String, List<Score>> traced, List<Posted> posted) {
  /** A posted score, and the payload that it goes with. */
  public record Posted(long payload, Score score) {}

  /** Nothing is read for a chat without scores. */
  public static ChatScores of(@Nullable Head head, ChatRows rows) {
    ChatScores all = new ChatScores(new TreeMap<>(), new ArrayList<>());
    if (head != null && head.scored()) {
      for (ChatScores page : pages(rows, head.id(), 0, Integer.MAX_VALUE)) {
        all.traced.putAll(page.traced);
        all.posted.addAll(page.posted);
      }
    }
    return all;
  }

  /** Each page holds some of the chat's scores. */
  public static List<ChatScores> pages(ChatRows rows, String conversation, int from, int to) {
    return rows.pages(conversation, Document.SCORES, from, to).stream()
        .map(page -> RowJson.read(page, ChatScores.class))
        .toList();
  }

  public List<Score> all() {
    return Stream.concat(
            traced.values().stream().flatMap(List::stream), posted.stream().map(Posted::score))
        .toList();
  }
}
