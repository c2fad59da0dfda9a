package dev.turnbook.quality.trials;

import com.google.common.collect.Comparators;
import dev.turnbook.application.jobs.BackOff;
import dev.turnbook.application.jobs.Job;
import dev.turnbook.application.jobs.JobHandler;
import dev.turnbook.application.jobs.Outcome;
import dev.turnbook.command.conversation.WriteVisibility;
import dev.turnbook.command.privacy.masking.Masking;
import dev.turnbook.quality.judges.Assessment;
import dev.turnbook.quality.judges.Judge;
import dev.turnbook.quality.judges.JudgeStore;
import dev.turnbook.quality.models.ModelFailure;
import dev.turnbook.quality.models.ModelReply;
import dev.turnbook.quality.models.ModelRequest;
import dev.turnbook.quality.models.Models;
import dev.turnbook.quality.models.TokenBudgets;
import dev.turnbook.query.conversation.WindowReader;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.score.Score;
import dev.turnbook.shared.work.Jobs;
import java.time.Clock;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Runs a trial. Each run puts one conversation to the model. */
@Component
record TrialJob(
    TrialStore store,
    JudgeStore judges,
    WindowReader windows,
    WriteVisibility visibility,
    Models models,
    TokenBudgets budgets,
    Masking masking,
    Clock clock)
    implements JobHandler {
  private static final Kind KIND =
      new Kind(
          "trial",
          Models.TIMEOUT.plusMinutes(1),
          new BackOff(Duration.ofSeconds(2), Duration.ofMinutes(1)));

  private static final int CALLS_PER_CHAT = 3;
  private static final int FAILURES_IN_A_ROW = 3 * CALLS_PER_CHAT;
  private static final Duration LONGEST_RETRY_AFTER = Duration.ofMinutes(10);

  /** Short, so that a raised budget soon takes effect. */
  private static final Duration BUDGET_PAUSE = Duration.ofSeconds(20);

  static Jobs.Key key(String judge, String trial) {
    return new Jobs.Key(KIND.name(), "trials of " + judge, trial);
  }

  @Override
  public Kind kind() {
    return KIND;
  }

  @Override
  public Outcome run(Job job) throws InterruptedException {
    Judge judge = store.judgeOfRunning(job.key().name()).flatMap(judges::find).orElse(null);
    Trial trial = judge == null ? null : store.find(judge.id(), job.key().name()).orElse(null);
    if (judge == null || trial == null) {
      return Outcome.done();
    }
    TrialStore.Row next = store.nextWaiting(trial.id()).orElse(null);
    if (next == null) {
      store.setState(trial.id(), Trial.State.DONE, null);
      return Outcome.done();
    }
    if (job.failures() >= FAILURES_IN_A_ROW) {
      return stop(trial, "%d tries in a row failed".formatted(job.failures()));
    }
    return new Step(job, judge, trial, next).run();
  }

  private Outcome stop(Trial trial, String problem) {
    store.setState(trial.id(), Trial.State.STOPPED, problem);
    return Outcome.done();
  }

  /** One try at one conversation. */
  private final class Step {
    private final Job job;
    private final Judge judge;
    private final Trial trial;
    private final TrialStore.Row row;

    Step(Job job, Judge judge, Trial trial, TrialStore.Row row) {
      this.job = job;
      this.judge = judge;
      this.trial = trial;
      this.row = row;
    }

    Outcome run() throws InterruptedException {
      if (row.calls() >= CALLS_PER_CHAT) {
        return giveUp("The server stopped during the last call");
      }
      // The read model may still show what was erased just before the trial began.
      visibility.makeVisible(row.conversation());
      Assessment assessment;
      try {
        assessment =
            Assessment.of(
                windows.all(judge.workspace(), row.conversation()), judge.version(trial.version()));
      } catch (Refusal refusal) {
        return giveUp(refusal.detail());
      }
      if (!assessment.hasWords()) {
        return giveUp(Assessment.NO_WORDS);
      }
      ModelRequest request = assessment.request();
      int budget = judge.schedule().dailyTokens();
      if (request.mostTokens() > budget) {
        return giveUp(
            "It may take %d tokens, which is more than the whole daily budget"
                .formatted(request.mostTokens()));
      }
      TokenBudgets.Reservation reserved =
          budgets.reserve(judge.id(), request.mostTokens(), budget).orElse(null);
      if (reserved == null) {
        note(
            "Today's budget has no room for the next call. The trial goes on at midnight UTC, or once the budget is raised");
        return Outcome.againAt(clock.instant().plus(BUDGET_PAUSE));
      }
      if (!store.beginCall(trial.id(), row.conversation())) {
        budgets.settle(reserved, 0);
        return goOn();
      }
      note(null);
      return call(assessment, request, reserved);
    }

    private Outcome call(
        Assessment assessment, ModelRequest request, TokenBudgets.Reservation reserved)
        throws InterruptedException {
      ModelReply.Tokens used = request.most();
      try {
        ModelReply reply =
            models.ask(judge.workspace(), assessment.version().definition().integration(), request);
        used = request.charge(reply);
        store.saveVerdict(trial.id(), row.conversation(), masked(assessment.read(reply, judge, 1)));
        return goOn();
      } catch (ModelFailure failure) {
        used = request.charge(failure);
        return after(failure);
      } finally {
        budgets.settle(reserved, used.total());
        store.charge(trial.id(), used);
      }
    }

    private Outcome after(ModelFailure failure) {
      ModelFailure.Kind kind = failure.kind();
      if (kind == ModelFailure.Kind.SET_UP) {
        return stop(trial, failure.detail());
      }
      if (kind == ModelFailure.Kind.REFUSED || row.calls() + 1 >= CALLS_PER_CHAT) {
        store.saveFailure(trial.id(), row.conversation(), failure.detail());
      } else {
        note(failure.detail() + ". It is tried again");
      }
      if (job.failures() + 1 >= FAILURES_IN_A_ROW) {
        return stop(
            trial,
            "%d tries in a row failed. The last cause: %s"
                .formatted(FAILURES_IN_A_ROW, failure.detail()));
      }
      Duration pause =
          kind == ModelFailure.Kind.PASSING
              ? failure.retryAfter().orElse(KIND.backOff().pause(job.failures()))
              : Duration.ZERO;
      return Outcome.failed(job, clock.instant().plus(Comparators.min(pause, LONGEST_RETRY_AFTER)));
    }

    private Score masked(Score verdict) {
      return verdict.masked(masking.ofTexts(judge.workspace()));
    }

    private void note(@Nullable String problem) {
      if (problem != null || trial.problem() != null) {
        store.setState(trial.id(), Trial.State.RUNNING, problem);
      }
    }

    private Outcome giveUp(String cause) {
      store.saveFailure(trial.id(), row.conversation(), cause);
      return goOn();
    }

    private Outcome goOn() {
      return Outcome.againAt(clock.instant());
    }
  }
}
