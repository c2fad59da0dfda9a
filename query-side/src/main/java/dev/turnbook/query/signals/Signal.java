package dev.turnbook.query.signals;

import dev.turnbook.query.figures.facts.FailureCause;
import dev.turnbook.query.figures.facts.GroupKeys;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A fact about an exchange that makes its conversation worth reading.
 *
 * @param subject what tells this signal's issue from others of its kind, such as a tool's name;
 *     empty where the kind has one issue
 * @param detail a sentence, which may quote the conversation
 * @param recovered for a tool error, whether the agent got past it; else absent
 * @param countsInIssue false where a failure group or another signal counts the same occurrence
 */
public record Signal(
    SignalKind kind,
    String subject,
    List<Integer> messageIndexes,
    String detail,
    @Nullable Boolean recovered,
    boolean countsInIssue) {
  private static final int MAX_MESSAGES = 20;

  /** Leaves out {@link Exchange#NO_MESSAGE}, and cuts long texts and lists. */
  public static Signal of(
      SignalKind kind, String subject, Collection<Integer> messages, String detail) {
    return new Signal(
        kind, GroupKeys.of(subject), firstOf(messages), GroupKeys.shortened(detail), null, true);
  }

  public Signal withRecovery(boolean hasRecovered) {
    return new Signal(kind, subject, messageIndexes, detail, hasRecovered, countsInIssue);
  }

  public Signal pointingAt(List<Integer> messages) {
    return new Signal(kind, subject, firstOf(messages), detail, recovered, countsInIssue);
  }

  public Signal countedElsewhere() {
    return new Signal(kind, subject, messageIndexes, detail, recovered, false);
  }

  /** What the signals of one issue share. */
  public FailureCause cause() {
    return new FailureCause(kind.label(), subject, null);
  }

  private static List<Integer> firstOf(Collection<Integer> messages) {
    return messages.stream()
        .filter(index -> index >= 0)
        .distinct()
        .sorted()
        .limit(MAX_MESSAGES)
        .toList();
  }
}
