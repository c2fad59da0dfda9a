package dev.turnbook.application.rebuild;

import com.google.common.base.Suppliers;
import dev.turnbook.command.storage.locks.LogWriteQueue;
import dev.turnbook.query.history.log.EventLog;
import dev.turnbook.reader.turn.TraceReader;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Notices a generation whose rows were deleted and are now made by another reader. The old rows are
 * not there to compare with, so every chat that has spans counts as changed.
 */
@Component
class Reprojections {
  private static final String SEVERAL_READERS = "";

  private final Set<String> checked = new HashSet<>();
  private final JdbcClient sql;
  private final GenerationRegistry registry;
  private final OpenGenerations generations;
  private final LogWriteQueue log;
  private final EventLog eventLog;
  private final Supplier<String> ownReader;

  Reprojections(
      JdbcClient sql,
      GenerationRegistry registry,
      OpenGenerations generations,
      LogWriteQueue log,
      EventLog eventLog,
      TraceReader reader) {
    this.sql = sql;
    this.registry = registry;
    this.generations = generations;
    this.log = log;
    this.eventLog = eventLog;
    this.ownReader = Suppliers.memoize(() -> ReaderHash.of(reader));
  }

  /** Looks once at each generation that this process opens. */
  synchronized void check() {
    for (Generation generation : registry.all()) {
      if (!checked.contains(generation.id())) {
        generations
            .stampOf(generation.id())
            .ifPresent(
                stamp -> {
                  String reader = ownReader.get();
                  log.writeAlone(() -> note(generation, stamp, reader));
                  checked.add(generation.id());
                });
      }
    }
  }

  /** A new stamp means new rows. They are announced if another reader made any of the old ones. */
  private int note(Generation generation, String stamp, String reader) {
    Optional<String> anothersStamp =
        sql.sql("SELECT stamp FROM generation WHERE id = ? AND stamp IS NOT NULL AND reader <> ?")
            .params(generation.id(), reader)
            .query(String.class)
            .optional();
    boolean keepsItsRows = anothersStamp.equals(Optional.of(stamp));
    if (anothersStamp.isPresent() && !keepsItsRows) {
      // Differences that are still to be announced go with the old comparison.
      if (generation.state() == Generation.State.LIVE || registry.hasUnannouncedDifferences()) {
        registry.announceEveryTracedChat();
      }
      registry.compareAgain(eventLog.latestPosition());
    }
    return sql.sql("UPDATE generation SET stamp = ?, reader = ? WHERE id = ?")
        .params(stamp, keepsItsRows ? SEVERAL_READERS : reader, generation.id())
        .update();
  }
}
