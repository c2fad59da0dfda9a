package dev.turnbook.query.model;

import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.score.Score;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The scores in force of one chat, kept as {@link Document#SCORES}.
 *
 * @param traced by the id of the trace that brought them
 * @param posted oldest first
 */
public record ChatScores(SortedMap<String, List<Score>> traced, List<Posted> posted) {
  /** A posted score, and the payload that it goes with. */
  public record Posted(long payload, Score score) {}

  /** A copy that may be changed. Nothing is read for a chat without scores. */
  public static ChatScores of(@Nullable Head head, ChatRows rows) {
    return head == null || !head.scored()
        ? new ChatScores(new TreeMap<>(), new ArrayList<>())
        : RowJson.read(
            rows.document(head.id(), Document.SCORES).orElseThrow(), ChatScores.class);
  }

  public List<Score> all() {
    return Stream.concat(
            traced.values().stream().flatMap(List::stream), posted.stream().map(Posted::score))
        .toList();
  }
}
