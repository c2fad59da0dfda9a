package dev.turnbook.quality.issues;

import dev.turnbook.shared.identity.Disclosing;
import dev.turnbook.shared.identity.Disclosure;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One cause, or several that people merged, with its counts in a period.
 *
 * @param id that of its first cause
 * @param renamed whether a person gave the title
 * @param kind that of its first cause that still has a conversation
 * @param users those with a user id, each counted once
 * @param firstSeen absent, as is {@code lastSeen}, when no conversation is left
 * @param resolvedAt present while it is resolved or regressed
 * @param regressedAt when it first occurred after that
 * @param filter the parameters of the list of conversations that find those counted here
 * @param agentVersions those with the most occurrences
 * @param examples from its latest conversations, latest first
 */
public record Issue(
    String id,
    String title,
    boolean renamed,
    IssueState state,
    @Nullable String kind,
    long occurrences,
    long conversations,
    long users,
    @Nullable Instant firstSeen,
    @Nullable Instant lastSeen,
    @Nullable Instant resolvedAt,
    @Nullable Instant regressedAt,
    List<Cause> causes,
    Map<String, String> filter,
    List<AgentVersion> agentVersions,
    List<TrendColumn> trend,
    List<Example> examples)
    implements Disclosing {

  /** A failure group, a kind of signal with its subject, or a judge's failing verdicts. */
  public record Cause(String id, @Nullable String kind, String title, long occurrences) {}

  /** {@code version} is absent for the turns that name none. */
  public record AgentVersion(@Nullable String version, long occurrences, Instant lastSeen) {}

  /** The occurrences from one time and before another. */
  public record TrendColumn(Instant from, Instant to, long occurrences) {}

  /**
   * The latest occurrence in one conversation.
   *
   * @param traceId absent where only a transcript shows the turn
   * @param at the turn's start
   * @param detail the start of the error, what the signal says, or the verdict's explanation
   */
  public record Example(
      String conversationId,
      String externalId,
      String cause,
      @Nullable String traceId,
      Instant at,
      String detail) {}

  @Override
  public void disclose(Disclosure disclosure) {
    examples.forEach(example -> disclosure.conversation(example.conversationId()));
  }
}
