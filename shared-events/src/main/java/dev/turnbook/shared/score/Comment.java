package dev.turnbook.shared.score;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What a person or a program remarked on a conversation, a turn or an imported message. The API
 * serves this record. The fields after {@code at} are those of its {@link Target}.
 *
 * @param id the version of the event that posted it
 * @param author the name of the actor who posted it
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Comment(
    String id,
    String text,
    String author,
    Instant at,
    @Nullable String traceId,
    @Nullable Integer turnIndex,
    @Nullable Integer messageIndex,
    Target.@Nullable EarlierMessage earlierMessage) {

  /** What a comment's payload holds, beside any {@link MessagePin}. Its JSON is a stored format. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Content(String text, @Nullable String traceId, @Nullable Integer turnIndex) {}

  public Target target() {
    return new Target(traceId, null, turnIndex, messageIndex, earlierMessage);
  }

  public Comment on(Target target) {
    return new Comment(
        id,
        text,
        author,
        at,
        target.traceId(),
        target.turnIndex(),
        target.messageIndex(),
        target.earlierMessage());
  }
}
