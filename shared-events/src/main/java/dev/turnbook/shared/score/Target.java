package dev.turnbook.shared.score;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * What a score or a comment is about. With every field absent, it is the conversation as a whole.
 *
 * @param turnIndex which of the trace's turns, from 0
 * @param messageIndex which imported message, from 0
 * @param earlierMessage in place of {@code messageIndex}, once that message has changed or gone
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Target(
    @Nullable String traceId,
    @Nullable String spanId,
    @Nullable Integer turnIndex,
    @Nullable Integer messageIndex,
    @Nullable EarlierMessage earlierMessage) {
  public static final Target CONVERSATION = new Target(null, null, null, null, null);

  /** An imported message as it was at a version of its conversation. */
  public record EarlierMessage(long version, int index) {}

  public static Target message(int index) {
    return new Target(null, null, null, index, null);
  }

  public static Target turn(String traceId, @Nullable Integer turnIndex) {
    return new Target(traceId, null, turnIndex, null, null);
  }
}
