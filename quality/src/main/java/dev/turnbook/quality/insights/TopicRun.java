package dev.turnbook.quality.insights;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.turnbook.shared.identity.Actor;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A request for topics, and how far it has come. It holds no topic's name.
 *
 * @param problem why it failed
 * @param tokens those that were spent, or are reserved for a call under way
 * @param skipped conversations without opening words, or that the model gave no topic
 * @param waiting conversations that it has not come to; absent until they are counted
 */
public record TopicRun(
    String integration,
    String model,
    @Nullable Instant from,
    @Nullable Instant to,
    int maxTokens,
    String askedBy,
    Instant askedAt,
    State state,
    @Nullable String problem,
    long tokens,
    long assigned,
    long skipped,
    @Nullable Long waiting) {

  /** Every state but the first is final. */
  public enum State {
    RUNNING,
    DONE,
    /** The next call might have passed {@code maxTokens}. */
    CAPPED,
    FAILED;

    @JsonValue
    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static TopicRun of(TopicRequest request, Actor asker, Instant now) {
    return new TopicRun(
        request.choice().integration(),
        request.choice().model(),
        request.period().from(),
        request.period().to(),
        request.maxTokens(),
        asker.name(),
        now,
        State.RUNNING,
        null,
        0,
        0,
        0,
        null);
  }

  TopicRun spending(long more) {
    return new TopicRun(
        integration,
        model,
        from,
        to,
        maxTokens,
        askedBy,
        askedAt,
        state,
        problem,
        tokens + more,
        assigned,
        skipped,
        waiting);
  }

  TopicRun advanced(long moreAssigned, long moreSkipped, long stillWaiting) {
    return new TopicRun(
        integration,
        model,
        from,
        to,
        maxTokens,
        askedBy,
        askedAt,
        state,
        problem,
        tokens,
        assigned + moreAssigned,
        skipped + moreSkipped,
        stillWaiting);
  }

  TopicRun ended(State end, @Nullable String why) {
    return new TopicRun(
        integration,
        model,
        from,
        to,
        maxTokens,
        askedBy,
        askedAt,
        end,
        why,
        tokens,
        assigned,
        skipped,
        waiting);
  }
}
