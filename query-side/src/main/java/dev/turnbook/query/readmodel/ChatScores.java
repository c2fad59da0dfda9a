package dev.turnbook.query.readmodel;

import dev.turnbook.shared.score.MessagePin;
import dev.turnbook.shared.score.Score;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The scores in force of one chat, kept as {@link ChatDocument#SCORES}.
 *
 * @param traced by the id of the trace that brought them, which orders them
 * @param posted oldest first
 * @param comments how many the chat has. The count is kept here so that no header grows by it.
 */
public record ChatScores(Map<String, List<Score>> traced, List<Posted> posted, int comments) {
  public static final ChatScores NONE = new ChatScores(Map.of(), List.of(), 0);

  /** A posted score, the payload that it goes with, and when it was recorded. */
  public record Posted(long payload, Score score, @Nullable MessagePin pin, Instant at) {}

  /** Nothing is read for a chat without scores. */
  public static ChatScores of(@Nullable ChatHeader header, DocumentRows rows) {
    return Optional.ofNullable(header)
        .filter(ChatHeader::scored)
        .flatMap(scored -> rows.document(scored.id(), ChatDocument.SCORES))
        .map(json -> RowJson.read(json, ChatScores.class))
        .orElse(NONE);
  }

  /** Oldest first. Nothing is read for a chat without comments. */
  public List<PostedComment> readComments(String conversation, DocumentRows rows) {
    return comments == 0
        ? List.of()
        : List.of(
            RowJson.read(
                rows.document(conversation, ChatDocument.COMMENTS).orElseThrow(),
                PostedComment[].class));
  }

  public List<Score> all() {
    return Stream.concat(
            traced.values().stream().flatMap(List::stream), posted.stream().map(Posted::score))
        .toList();
  }
}
