package dev.turnbook.quality.trials;

import dev.turnbook.command.storage.locks.LogWriteQueue;
import dev.turnbook.quality.judges.Judge;
import dev.turnbook.quality.judges.JudgeStore;
import dev.turnbook.quality.models.Models;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.work.Jobs;
import java.time.Clock;
import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Starts, cancels and deletes trials. */
@Component
public record Trials(
    TrialStore store,
    TrialChats chats,
    JudgeStore judges,
    Models models,
    Jobs jobs,
    LogWriteQueue writeQueue,
    Clock clock) {
  /** A judge's older trials are deleted. */
  public static final int KEPT = 5;

  public Trial start(Judge judge, TrialRequest request) {
    models.require(judge.workspace(), request.version().definition().integration());
    List<String> chosen = chats.choose(judge.workspace(), request).ids();
    if (chosen.isEmpty()) {
      throw Refusal.invalid("filter finds no conversation to try the judge on");
    }
    String id = UUID.randomUUID().toString();
    // Under the log's lock, an erasure or expiry either ends before this or finds the new rows.
    return writeQueue.write(
        () -> {
          List<Trial> earlier = of(judges.require(judge.workspace(), judge.id()));
          if (earlier.stream().anyMatch(trial -> trial.state() == Trial.State.RUNNING)) {
            throw new Refusal(
                Refusal.Reason.CONFLICT,
                "A trial of this judge is running. Cancel it, or wait for its end");
          }
          earlier.stream().skip(KEPT - 1).forEach(trial -> store.remove(trial.id()));
          store.insert(id, judge.id(), request, chosen, clock.instant());
          jobs.plan(TrialJob.key(judge.id(), id), clock.instant());
          return require(judge, id);
        });
  }

  /** Newest first. */
  public List<Trial> of(Judge judge) {
    return store.of(judge.id());
  }

  public Trial require(Judge judge, String id) {
    return store
        .find(judge.id(), id)
        .orElseThrow(() -> Refusal.notFound("The judge has no trial " + Refusal.quote(id)));
  }

  /** Its verdicts stay, and a call that is under way still adds its own. */
  public Trial cancel(Judge judge, String id) {
    store.setState(require(judge, id).id(), Trial.State.CANCELLED, null);
    jobs.cancel(TrialJob.key(judge.id(), id));
    return require(judge, id);
  }

  /** Returns the trial as it last stood. */
  public Trial delete(Judge judge, String id) {
    Trial trial = cancel(judge, id);
    store.remove(id);
    return trial;
  }
}
