package dev.turnbook.application.audit;

import dev.turnbook.application.database.StoredSettings;
import dev.turnbook.shared.json.Json;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The checkpoints in the write database. One whose signature does not hold is a finding. */
@Component
record StoredCheckpoints(JdbcClient sql) {
  Optional<Checkpoint> latest() {
    return sql.sql("SELECT events, json FROM checkpoint ORDER BY events DESC LIMIT 1")
        .query(StoredCheckpoints::read)
        .optional();
  }

  /** The first checkpoint that covers more than the given number of events. */
  Optional<Checkpoint> after(long events) {
    return sql.sql("SELECT events, json FROM checkpoint WHERE events > ? ORDER BY events LIMIT 1")
        .param(events)
        .query(StoredCheckpoints::read)
        .optional();
  }

  /** Does nothing when another node has extended the same checkpoint first. */
  void add(Checkpoint checkpoint, long extendsEvents) {
    sql.sql(
            "INSERT INTO checkpoint (events, extends_events, json) VALUES (?, ?, ?) ON CONFLICT DO NOTHING")
        .params(checkpoint.events(), extendsEvents, Json.OWN.writeValueAsBytes(checkpoint))
        .update();
  }

  SigningKeyHistory keyHistory(@Nullable String trustedKey) {
    return new SigningKeyHistory(
        StoredSettings.get(sql, SigningKeyHistory.SETTING)
            .map(SigningKeyHistory::parse)
            .orElse(List.of()),
        trustedKey);
  }

  private static Checkpoint read(ResultSet row, int index) throws SQLException {
    long events = row.getLong(1);
    return Checkpoint.parse(row.getBytes(2))
        .filter(checkpoint -> checkpoint.events() == events)
        .orElseThrow(
            () ->
                Finding.inLog(
                    Finding.Problem.BAD_SIGNATURE,
                    "The stored checkpoint at event %d was changed after it was signed."
                        .formatted(events)));
  }
}
