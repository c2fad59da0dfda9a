package dev.turnbook.infra.schema;

import dev.turnbook.shared.failure.OperatorError;
import java.util.Arrays;
import java.util.Map;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.MigrationState;
import org.springframework.core.NestedExceptionUtils;

/** How an engine spells the types that migrations leave open. */
public record SchemaMigrations(String serial, String bytes, String clustered) {
  /** Brings a database up to date. {@code name} is what errors call it. */
  public void migrate(String name, DataSource source, String location) {
    Flyway flyway =
        Flyway.configure()
            .dataSource(source)
            .locations(location)
            .placeholders(Map.of("serial", serial, "bytes", bytes, "clustered", clustered))
            .load();
    try {
      if (Arrays.stream(flyway.info().applied())
          .anyMatch(step -> step.getState() == MigrationState.FUTURE_SUCCESS)) {
        throw new OperatorError(
            name + " was written by a newer release of Turnbook. Run that release or a later one.");
      }
      flyway.migrate();
    } catch (FlywayException e) {
      throw new OperatorError(
          "%s cannot be opened: %s"
              .formatted(name, NestedExceptionUtils.getMostSpecificCause(e).getMessage()),
          e);
    }
  }
}
