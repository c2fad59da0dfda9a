package dev.turnbook.quality.issues;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Comparators;
import com.google.common.collect.ListMultimap;
import dev.turnbook.query.conversation.SignalFilter;
import dev.turnbook.shared.failure.Refusal;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All of a workspace's decisions, and the rules by which issues are merged and split. */
final class IssueDecisions {
  private final Map<String, CauseDecision> byCause = new TreeMap<>();
  private final ListMultimap<String, String> mergedByIssue = ArrayListMultimap.create();

  IssueDecisions(Collection<CauseDecision> decisions) {
    decisions.forEach(decision -> byCause.put(decision.cause(), decision));
    for (CauseDecision decision : byCause.values()) {
      if (decision.mergedInto() != null) {
        mergedByIssue.put(decision.mergedInto(), decision.cause());
      }
    }
  }

  Collection<CauseDecision> all() {
    return byCause.values();
  }

  CauseDecision of(String cause) {
    return byCause.getOrDefault(cause, CauseDecision.none(cause));
  }

  String issueOf(String cause) {
    return requireNonNullElse(of(cause).mergedInto(), cause);
  }

  /** The issue's own id comes first. */
  List<String> causesOf(String issue) {
    return Stream.concat(Stream.of(issue), mergedByIssue.get(issue).stream()).toList();
  }

  boolean isDecided(String issue) {
    return byCause.containsKey(issue) || mergedByIssue.containsKey(issue);
  }

  /** The issues about which anything was decided. */
  List<String> issues() {
    return byCause.keySet().stream().map(this::issueOf).distinct().toList();
  }

  /**
   * The time after which the cause regresses its issue; absent unless that is resolved. A cause
   * that was resolved later than the issue it joined keeps its own time.
   */
  @Nullable Instant resolvedAt(String cause) {
    Instant ofIssue = of(issueOf(cause)).resolvedAt();
    Instant own = of(cause).resolvedAt();
    return ofIssue == null || own == null ? ofIssue : Comparators.max(ofIssue, own);
  }

  /** The decisions that change when others join an issue, which keeps its id, state and title. */
  List<CauseDecision> merge(String issue, List<String> others) {
    List<CauseDecision> joining =
        others.stream()
            .map(this::issueOf)
            .distinct()
            .filter(other -> !other.equals(issue))
            .flatMap(other -> causesOf(other).stream())
            .map(cause -> new CauseDecision(cause, IssueState.OPEN, resolvedAt(cause), issue, null))
            .toList();
    if (causesOf(issue).size() + joining.size() > SignalFilter.MAX_CAUSES) {
      throw new Refusal(
          Refusal.Reason.CONFLICT,
          "An issue has at most %d causes".formatted(SignalFilter.MAX_CAUSES));
    }
    return joining;
  }

  /** The cause as an issue of its own, in the state of the issue that it leaves. */
  CauseDecision unmerge(String issue, String cause) {
    if (cause.equals(issue)) {
      throw new Refusal(
          Refusal.Reason.CONFLICT,
          "The first cause gives the issue its id, so it stays. Unmerge the others instead");
    }
    if (!issueOf(cause).equals(issue)) {
      throw Refusal.notFound("This issue has no cause with the id " + Refusal.quote(cause));
    }
    return new CauseDecision(cause, of(issue).state(), resolvedAt(cause), null, null);
  }
}
