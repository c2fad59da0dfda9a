package dev.turnbook.webapp.issues;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.quality.insights.TopicRun;
import dev.turnbook.quality.issues.Issue;
import dev.turnbook.quality.issues.IssueState;
import dev.turnbook.quality.issues.RecordedDecision;
import dev.turnbook.query.figures.facts.FailureCause;
import dev.turnbook.webapp.page.Formats;
import org.springframework.util.StringUtils;

/** How pages word an issue's state, kind and decisions, and a run for topics. */
public final class IssueWords {
  private IssueWords() {}

  /** The class that colours a state's badge. */
  public static String look(IssueState state) {
    return switch (state) {
      case REGRESSED -> "bad";
      case OPEN -> "warn";
      case ACKNOWLEDGED -> "info";
      case RESOLVED -> "good";
      case IGNORED -> "";
    };
  }

  public static String state(IssueState state) {
    return StringUtils.capitalize(state.label());
  }

  public static String decision(RecordedDecision decision, Issue issue) {
    boolean itself = decision.cause().equals(issue.id());
    String cause =
        issue.causes().stream()
            .filter(each -> each.id().equals(decision.cause()) && each.kind() != null)
            .findFirst()
            .map(each -> '“' + each.title() + '”')
            .orElse("the cause " + decision.cause());
    return switch (decision.action()) {
      case REOPENED -> "Reopened";
      case ACKNOWLEDGED -> "Acknowledged";
      case RESOLVED -> "Resolved";
      case IGNORED -> "Ignored";
      case RENAMED -> "Renamed";
      case TITLE_REMOVED -> "Removed the given title";
      case MERGED -> itself ? "Merged into another issue" : "Merged in " + cause;
      case UNMERGED -> itself ? "Unmerged from another issue" : "Unmerged " + cause;
    };
  }

  public static boolean isModelWritten(Issue.Example example, Issue issue) {
    return !example.detail().isEmpty()
        && issue.causes().stream()
            .anyMatch(
                cause ->
                    cause.id().equals(example.cause()) && FailureCause.JUDGE.equals(cause.kind()));
  }

  public static String progress(TopicRun run) {
    long waiting = requireNonNullElse(run.waiting(), 0L);
    String state =
        switch (run.state()) {
          case RUNNING -> "Running";
          case DONE -> "Done";
          case CAPPED -> "Stopped at its most tokens. Another run goes on from here";
          case FAILED -> "Failed: " + run.problem();
        };
    return "%s. %s got a topic%s%s."
        .formatted(
            state,
            Formats.count(run.assigned(), "conversation"),
            run.skipped() == 0 ? "" : ", " + Formats.number(run.skipped()) + " skipped",
            waiting == 0 ? "" : ", " + Formats.number(waiting) + " left");
  }

  static String confirmation(IssueState state) {
    return switch (state) {
      case OPEN, REGRESSED -> "The issue was reopened.";
      case ACKNOWLEDGED -> "The issue was acknowledged.";
      case RESOLVED -> "The issue was resolved. It shows as regressed if it occurs again.";
      case IGNORED -> "The issue was ignored. It is still counted, under “Ignored”.";
    };
  }
}
