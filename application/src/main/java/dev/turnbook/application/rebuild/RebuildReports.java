package dev.turnbook.application.rebuild;

import dev.turnbook.query.paging.Page;
import dev.turnbook.query.paging.PageRequest;
import dev.turnbook.query.paging.Paging;
import dev.turnbook.query.projection.Projection;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Tells how far each rebuild is, and what it changes. */
@Component
public record RebuildReports(
    Rebuilds rebuilds,
    GenerationRegistry registry,
    OpenGenerations generations,
    Projection projection,
    Clock clock) {
  /** The part of a rebuild's time that goes on projecting; the rest goes on comparing. */
  private static final double PROJECTING = 0.9;

  /**
   * {@code progress} runs from 0 to 1, and {@code changed} counts the chats that the two
   * generations show differently.
   */
  public record Rebuild(
      String id,
      Generation.State state,
      Instant startedAt,
      double progress,
      @Nullable Long secondsLeft,
      long changed,
      @Nullable String failure) {}

  /** Newest first. */
  public List<Rebuild> all() {
    return registry.all().stream().map(this::view).toList();
  }

  Rebuild get(String id) {
    return view(rebuilds.get(id));
  }

  /** {@code id} is that of a generation which exists. */
  public Page<GenerationRegistry.Change> changes(String id, PageRequest request) {
    Paging paging = new Paging("rebuild-" + id, request);
    String after = paging.after().orElse("");
    if (!after.matches("[0-9a-f]*")) {
      throw Paging.badCursor();
    }
    return paging.page(
        registry.changes(after, paging.rowsToFetch()), GenerationRegistry.Change::id);
  }

  private Rebuild view(Generation generation) {
    boolean running = generation.state() == Generation.State.RUNNING;
    double progress = running ? progress(generation) : 1;
    double seconds = Duration.between(generation.startedAt(), clock.instant()).toMillis() / 1000.0;
    return new Rebuild(
        generation.id(),
        generation.state(),
        generation.startedAt(),
        progress,
        running && progress > 0 ? Math.round(seconds * (1 - progress) / progress) : null,
        registry.changeCount(),
        generation.failure());
  }

  /** Chat ids are evenly spread, so the last one compared tells how many are. */
  private double progress(Generation running) {
    long position = generations.get(running.id()).map(projection::position).orElse(0L);
    double compared =
        Integer.parseInt((running.comparedThrough() + "0000").substring(0, 4), 16) / 65536.0;
    return PROJECTING * Math.min(1, (double) position / Math.max(1, running.target()))
        + (1 - PROJECTING) * compared;
  }
}
