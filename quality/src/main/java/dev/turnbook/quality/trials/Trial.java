package dev.turnbook.quality.trials;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.turnbook.quality.models.ModelReply;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A trial without its verdicts, and so without words of any conversation.
 *
 * @param version the judge's
 * @param compareWith the name of the reviewers' scores
 * @param problem why it stopped, or what it waits for
 * @param chats how many it began with
 * @param left those not yet put to the model
 * @param removed those whose content was erased or expired since
 * @param tokens as the judge's budget was charged
 */
public record Trial(
    String id,
    int version,
    @Nullable String compareWith,
    State state,
    @Nullable String problem,
    Instant createdAt,
    int chats,
    int judged,
    int failed,
    int left,
    int removed,
    int calls,
    ModelReply.Tokens tokens) {

  /** The names are stored. */
  public enum State {
    RUNNING,
    DONE,
    CANCELLED,
    /** Further calls would fail too. */
    STOPPED;

    @JsonValue
    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
