package dev.turnbook.application.rebuild;

import static java.util.Objects.requireNonNull;

import dev.turnbook.query.projection.Projection;
import dev.turnbook.query.readmodel.LiveReadModel;
import dev.turnbook.query.readmodel.ReadModel;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;

/** The generations that this node has open, kept in step with the registry. */
@Component
public class OpenGenerations implements AutoCloseable {
  private final Map<String, GenerationStore.Opened> open = new ConcurrentHashMap<>();
  private final GenerationRegistry registry;
  private final GenerationStore store;
  private final LiveReadModel live;
  private final Projection projection;
  private boolean mayHaveLeftovers = true;

  OpenGenerations(
      GenerationRegistry registry,
      GenerationStore store,
      LiveReadModel live,
      Projection projection) {
    this.registry = registry;
    this.store = store;
    this.live = live;
    this.projection = projection;
    try {
      refresh();
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /** Says whether every generation's files could be cleared of deleted content. */
  public synchronized boolean scrub() {
    return open.values().stream()
        .filter(generation -> !generation.scrub().getAsBoolean())
        .toList()
        .isEmpty();
  }

  Optional<ReadModel> get(String id) {
    return Optional.ofNullable(open.get(id)).map(GenerationStore.Opened::readModel);
  }

  synchronized Optional<String> stampOf(String id) {
    return Optional.ofNullable(open.get(id)).map(generation -> generation.stamp().get());
  }

  final synchronized void refresh() {
    Set<String> wanted = new HashSet<>();
    for (Generation generation : registry.all()) {
      if (generation.state() != Generation.State.FAILED) {
        wanted.add(generation.id());
        ReadModel readModel = open.computeIfAbsent(generation.id(), this::open).readModel();
        if (generation.state() == Generation.State.LIVE) {
          live.serve(readModel);
        }
      }
    }
    for (String id : List.copyOf(open.keySet())) {
      if (!wanted.contains(id)) {
        GenerationStore.Opened dropped = requireNonNull(open.remove(id));
        projection.leave(dropped.readModel());
        dropped.close().run();
        mayHaveLeftovers = true;
      }
    }
  }

  /** Deletes the generations that were dropped, also while this node was down. */
  synchronized void deleteLeftovers() {
    if (mayHaveLeftovers) {
      Set<String> kept = new HashSet<>(open.keySet());
      registry.all().stream()
          .filter(generation -> generation.state() != Generation.State.FAILED)
          .forEach(generation -> kept.add(generation.id()));
      store.keepOnly(kept);
      mayHaveLeftovers = false;
    }
  }

  @Override
  public final void close() {
    open.values().forEach(generation -> generation.close().run());
  }

  private GenerationStore.Opened open(String id) {
    GenerationStore.Opened generation = store.open(id);
    projection.follow(generation.readModel());
    return generation;
  }
}
