package dev.turnbook.quality.issues;

import com.google.common.base.Strings;
import dev.turnbook.application.freshness.Freshness;
import dev.turnbook.command.privacy.masking.Masking;
import dev.turnbook.query.conversation.SignalFilter;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.work.Jobs;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Carries out people's decisions on issues. Each takes any of an issue's causes as its id. */
@Component
public class Triage {
  private final DecisionStore store;
  private final IssueReader reader;
  private final Masking masking;
  private final Jobs jobs;
  private final Freshness freshness;
  private final Clock clock;

  Triage(
      DecisionStore store,
      IssueReader reader,
      Masking masking,
      Jobs jobs,
      Freshness freshness,
      Clock clock) {
    this.store = store;
    this.reader = reader;
    this.masking = masking;
    this.jobs = jobs;
    this.freshness = freshness;
    this.clock = clock;
  }

  public void change(Caller caller, String id, IssueChange change) throws InterruptedException {
    String workspace = caller.workspace();
    IssueDecisions known = require(workspace, List.of(id));
    String title = change.title() == null ? null : masked(workspace, change.title());
    if (!Strings.isNullOrEmpty(title)
        && !reader.hasOccurred(workspace, known.causesOf(known.issueOf(id)))) {
      throw new Refusal(
          Refusal.Reason.CONFLICT, "An issue without conversations cannot keep a title");
    }
    store.change(
        caller,
        decisions -> {
          Instant now = Instant.ofEpochMilli(clock.millis());
          CauseDecision next = decisions.of(decisions.issueOf(id));
          if (change.state() != null) {
            next = next.withState(change.state(), now);
          }
          if (title != null) {
            next = title.isEmpty() ? next.withoutTitle() : next.withTitle(title, now);
            jobs.plan(OrphanedTitlesJob.key(workspace), now);
          }
          return List.of(next);
        });
  }

  public void merge(Caller caller, String id, List<String> others) throws InterruptedException {
    if (others.isEmpty() || others.size() >= SignalFilter.MAX_CAUSES) {
      throw Refusal.invalid(
          "issues must have from 1 to %d ids".formatted(SignalFilter.MAX_CAUSES - 1));
    }
    if (others.contains(id)) {
      throw Refusal.invalid("An issue cannot be merged into itself");
    }
    require(caller.workspace(), Stream.concat(Stream.of(id), others.stream()).toList());
    store.change(caller, decisions -> decisions.merge(decisions.issueOf(id), others));
  }

  public void unmerge(Caller caller, String id, String cause) throws InterruptedException {
    require(caller.workspace(), List.of(id));
    store.change(caller, decisions -> List.of(decisions.unmerge(decisions.issueOf(id), cause)));
  }

  private IssueDecisions require(String workspace, List<String> ids) throws InterruptedException {
    freshness.awaitShownWrites();
    IssueDecisions decisions = store.of(workspace);
    ids.forEach(id -> reader.requireIssue(workspace, id, decisions));
    return decisions;
  }

  private String masked(String workspace, String title) {
    return masking.of(workspace).map(masker -> masker.text(title)).orElse(title);
  }
}
