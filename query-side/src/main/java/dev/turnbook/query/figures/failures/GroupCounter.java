package dev.turnbook.query.figures.failures;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Adds one group's steps up in memory that does not grow with their number. */
final class GroupCounter {
  private static final int EXAMPLES = 3;
  private static final Comparator<FailedStep> LATEST_FIRST =
      Comparator.<FailedStep, Instant>comparing(step -> step.example().at()).reversed();

  private final List<FailedStep> latest = new ArrayList<>();
  private Instant firstSeen = Instant.MAX;
  private String lastConversation = "";
  private long conversations;
  private long count;

  /** A conversation's steps must come in a row, and a turn's in time order. */
  void add(FailedStep step) {
    FailureGroup.Example example = step.example();
    count++;
    conversations += example.conversationId().equals(lastConversation) ? 0 : 1;
    lastConversation = example.conversationId();
    firstSeen = example.at().isBefore(firstSeen) ? example.at() : firstSeen;
    latest.removeIf(step::sharesTurnWith);
    latest.add(step);
    latest.sort(LATEST_FIRST);
    if (latest.size() > EXAMPLES) {
      latest.remove(EXAMPLES);
    }
  }

  FailureGroup group() {
    FailedStep last = latest.get(0);
    FailedStep.Cause cause = last.cause();
    return new FailureGroup(
        cause.id(),
        cause.kind(),
        cause.name(),
        cause.pattern(),
        count,
        conversations,
        firstSeen,
        last.example().at(),
        latest.stream().map(FailedStep::example).toList());
  }
}
