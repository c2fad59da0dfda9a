package dev.turnbook.quality.issues;

import static java.util.Objects.requireNonNull;

import dev.turnbook.application.freshness.Freshness;
import dev.turnbook.application.jobs.BackOff;
import dev.turnbook.application.jobs.Job;
import dev.turnbook.application.jobs.JobHandler;
import dev.turnbook.application.jobs.Outcome;
import dev.turnbook.command.privacy.erasure.ErasureStore;
import dev.turnbook.command.privacy.retention.RetentionPolicies;
import dev.turnbook.command.privacy.retention.RetentionPolicy;
import dev.turnbook.shared.identity.Actor;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.work.Jobs;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.springframework.stereotype.Component;

/**
 * Deletes the titles that people gave to issues with no conversation left, since a title may quote
 * a chat that was erased or has expired. It recurs while its workspace has any title.
 */
@Component
record OrphanedTitlesJob(
    DecisionStore store,
    IssueReader reader,
    ErasureStore erasures,
    RetentionPolicies retention,
    Freshness freshness,
    Clock clock)
    implements JobHandler {
  private static final Duration INTERVAL = Duration.ofSeconds(10);
  private static final Kind KIND =
      new Kind("issue-titles", Duration.ofMinutes(2), new BackOff(INTERVAL, INTERVAL));

  static Jobs.Key key(String workspace) {
    return new Jobs.Key(KIND.name(), workspace, "");
  }

  @Override
  public Kind kind() {
    return KIND;
  }

  @Override
  public Outcome run(Job job) throws InterruptedException {
    String workspace = job.key().lane();
    IssueDecisions decisions = store.of(workspace);
    List<CauseDecision> titled =
        decisions.all().stream().filter(decision -> decision.title() != null).toList();
    if (titled.isEmpty()) {
      return Outcome.done();
    }
    List<CauseDecision> suspects = orphaned(workspace, titled, decisions);
    // A read model that lags, or is being projected again, looks as if conversations were gone.
    if (!suspects.isEmpty() && freshness.tryAwaitProjection()) {
      List<CauseDecision> orphaned = orphaned(workspace, suspects, decisions);
      store.change(
          new Caller(workspace, Actor.TURNBOOK),
          now ->
              orphaned.stream()
                  .filter(seen -> seen.equals(now.of(seen.cause())))
                  .map(CauseDecision::withoutTitle)
                  .toList());
    }
    return Outcome.againAt(clock.instant().plus(INTERVAL));
  }

  private List<CauseDecision> orphaned(
      String workspace, List<CauseDecision> titled, IssueDecisions decisions) {
    return titled.stream()
        .filter(issue -> !reader.hasOccurred(workspace, decisions.causesOf(issue.cause())))
        .filter(issue -> mayHaveLostChats(workspace, requireNonNull(issue.title()).givenAt()))
        .toList();
  }

  /** An issue can also be left empty by a later reply or a rebuild, and then keeps its title. */
  private boolean mayHaveLostChats(String workspace, Instant since) {
    return !retention.of(workspace).equals(RetentionPolicy.FOR_EVER)
        || erasures.hasAnySince(workspace, since);
  }
}
