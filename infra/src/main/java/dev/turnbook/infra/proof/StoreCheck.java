package dev.turnbook.infra.proof;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.command.payload.PayloadReader;
import dev.turnbook.infra.database.StoredSettings;
import dev.turnbook.infra.rebuild.Registry;
import dev.turnbook.infra.settings.DataFolder;
import dev.turnbook.infra.settings.Engines;
import dev.turnbook.infra.settings.Settings;
import dev.turnbook.infra.terminal.Terminal;
import dev.turnbook.query.log.EventLog;
import dev.turnbook.query.model.ReadModel;
import dev.turnbook.query.projection.Past;
import dev.turnbook.reader.turn.TraceReader;
import dev.turnbook.reader.turn.TraceReadings;
import dev.turnbook.shared.failure.OperatorError;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;

/** Checks a whole store for the command line. It takes no lock and changes no row. */
public final class StoreCheck {
  private StoreCheck() {}

  /** Says on {@code out} which checkpoint it relies on. */
  public static Verdict run(
      JdbcClient sql,
      EventLog log,
      @Nullable ReadModel readModel,
      @Nullable Checkpoint saved,
      PrintWriter out) {
    Records records = new Records(sql, log, readModel);
    Past past = new Past(log, new PayloadReader(sql)::read, new TraceReadings(TraceReader.CURRENT));
    ShownCheck shown = readModel == null ? null : new ShownCheck(records, readModel, past);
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
    return new Verification(records, stored, true, shown)
        .ofEverything(saved == null ? null : saved.publicKey(), saved);
  }

  public static String describe(Checkpoint checkpoint) {
    return "checkpoint of %s: %s, signed by the key %s."
        .formatted(
            Terminal.inert(checkpoint.madeAt()),
            Terminal.count(checkpoint.events(), "event"),
            SigningKey.fingerprint(checkpoint.publicKey()));
  }

}
