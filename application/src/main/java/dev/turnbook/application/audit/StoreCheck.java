package dev.turnbook.application.audit;

import dev.turnbook.application.terminal.Terminal;
import dev.turnbook.command.storage.payload.PayloadReader;
import dev.turnbook.query.history.log.EventLog;
import dev.turnbook.query.projection.ChatReaders;
import dev.turnbook.query.projection.PointInTimeProjector;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.query.signals.SignalRules;
import dev.turnbook.reader.turn.TraceContentsCache;
import dev.turnbook.reader.turn.TraceReader;
import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Checks a whole store for the command line. It takes no lock and changes no row. */
public final class StoreCheck {
  private StoreCheck() {}

  /** Says on {@code out} which checkpoint it relies on. */
  public static Verdict run(
      JdbcClient sql,
      EventLog log,
      SignalRules rules,
      @Nullable ReadModel readModel,
      @Nullable Checkpoint saved,
      PrintWriter out) {
    StoredRecords records = new StoredRecords(sql, log, readModel);
    PointInTimeProjector projector =
        new PointInTimeProjector(
            log,
            new ChatReaders(
                new PayloadReader(sql)::read, new TraceContentsCache(TraceReader.CURRENT), rules));
    ReadModelCheck readModelCheck =
        readModel == null ? null : new ReadModelCheck(records, readModel, projector);
    StoredCheckpoints stored = new StoredCheckpoints(sql);
    if (saved != null) {
      out.println("Trusting the saved " + describe(saved));
    } else {
      out.println(
          stored
              .latest()
              .map(latest -> "Using the database's own " + describe(latest))
              .orElse("There is no checkpoint yet."));
    }
    stored.keyHistory(null).handovers().forEach(handover -> out.println(handover.describe()));
    return new Verification(records, stored, true, readModelCheck)
        .ofEverything(saved == null ? null : saved.publicKey(), saved);
  }

  public static String describe(Checkpoint checkpoint) {
    return "checkpoint of %s: %s, signed by the key %s."
        .formatted(
            Terminal.inert(checkpoint.madeAt()),
            Terminal.count(checkpoint.events(), "event"),
            checkpoint.keyFingerprint());
  }
}
