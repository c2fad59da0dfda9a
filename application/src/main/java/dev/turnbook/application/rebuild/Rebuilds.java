package dev.turnbook.application.rebuild;

import dev.turnbook.command.storage.locks.LogWriteQueue;
import dev.turnbook.query.history.log.EventLog;
import dev.turnbook.query.projection.Projection;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.shared.failure.Refusal;
import java.time.Clock;
import java.time.Duration;
import java.util.UUID;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/** Starts, switches and drops generations. */
@Component
public record Rebuilds(
    GenerationRegistry registry,
    OpenGenerations generations,
    GenerationComparison comparison,
    RereadAnnouncer announcer,
    Reprojections reprojections,
    Projection projection,
    EventLog eventLog,
    LogWriteQueue log,
    Clock clock) {
  private static final Duration MAX_WAIT = Duration.ofSeconds(20);

  /**
   * One step of the background work; says whether there was any. The node with the first partition
   * compares.
   */
  public boolean workOn() {
    generations.refresh();
    generations.deleteLeftovers();
    reprojections.check();
    return announcer.announceNext()
        || (projection.partitions().numbers().contains(0) && comparison.compareNext());
  }

  /** Starts one in place of any generation that is not live. */
  String start() {
    return start(ready -> true);
  }

  /** Refuses to replace a ready generation unless {@code mayGo} accepts its id. */
  public String start(Predicate<String> mayGo) {
    String id = UUID.randomUUID().toString().substring(0, 8);
    change(
        () -> {
          if (registry.running().isPresent() || registry.hasUnannouncedDifferences()) {
            throw conflict(
                "A rebuild is running, or its switch is still being announced. Wait for it, or drop it");
          }
          Generation other = registry.other().orElse(null);
          if (other != null && other.state() == Generation.State.READY && !mayGo.test(other.id())) {
            throw conflict(
                "No rebuild was started, as it would delete read model %s. Start it again to confirm that"
                    .formatted(other.id()));
          }
          registry.add(id, clock.instant(), eventLog.latestPosition());
        });
    return id;
  }

  Generation get(String id) {
    return registry.all().stream()
        .filter(generation -> generation.id().equals(id))
        .findFirst()
        .orElseThrow(() -> Refusal.notFound("No rebuild has the id " + Refusal.quote(id)));
  }

  /** Returns once the switch is announced, or goes on with that in the background. */
  public void switchTo(String id) throws InterruptedException {
    long deadline = System.nanoTime() + MAX_WAIT.toNanos();
    if (get(id).state() == Generation.State.LIVE) {
      return;
    }
    requireReady(id);
    generations.refresh();
    ReadModel next = generations.get(id).orElseThrow();
    awaitCaughtUp(next, deadline);
    String failure = comparison.failureOf(next);
    if (failure != null) {
      throw conflict(failure);
    }
    change(
        () -> {
          requireReady(id);
          registry.makeLive(id, clock.instant());
        });
    while (registry.isAnnouncing() && System.nanoTime() - deadline < 0) {
      if (!announcer.announceNext()) {
        Thread.sleep(100);
      }
    }
  }

  /** Returns the generation that is live again. */
  String rollBack(String id) throws InterruptedException {
    Generation rebuild = get(id);
    String earlier =
        registry
            .other()
            .filter(
                other ->
                    rebuild.state() == Generation.State.LIVE
                        && !other.startedAt().isAfter(rebuild.startedAt()))
            .orElseThrow(
                () ->
                    conflict(
                        "Only the live rebuild can be rolled back, and only while the one before it is kept"))
            .id();
    switchTo(earlier);
    return earlier;
  }

  public void drop(String id) {
    change(
        () -> {
          if (get(id).state() == Generation.State.LIVE) {
            throw conflict("The live read model cannot be dropped");
          }
          registry.dropOther();
        });
  }

  private void requireReady(String id) {
    Generation.State state = get(id).state();
    if (state != Generation.State.READY) {
      throw conflict("The rebuild is %s, not ready".formatted(state.label()));
    }
  }

  /** So that reads do not go back in time at the switch. */
  private void awaitCaughtUp(ReadModel generation, long deadline) throws InterruptedException {
    long logEnd = eventLog.latestPosition();
    for (long seen = projection.progress().count();
        projection.position(generation) < logEnd;
        seen = projection.progress().count()) {
      if (System.nanoTime() - deadline > 0) {
        throw Refusal.unavailable(
            "The rebuild is still catching up with the log; try again shortly");
      }
      projection.progress().awaitAfter(seen, Duration.ofMillis(50));
    }
  }

  private void change(Runnable write) {
    log.writeAlone(
        () -> {
          write.run();
          return write;
        });
    generations.refresh();
    generations.deleteLeftovers();
  }

  private static Refusal conflict(String detail) {
    return new Refusal(Refusal.Reason.CONFLICT, detail);
  }
}
