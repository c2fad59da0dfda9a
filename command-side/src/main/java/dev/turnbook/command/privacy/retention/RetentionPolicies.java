package dev.turnbook.command.privacy.retention;

import dev.turnbook.command.ingest.merge.TraceIndex;
import dev.turnbook.command.storage.locks.LogWriteQueue;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.work.WakeUp;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Stores each workspace's {@link RetentionPolicy}. */
@Component
public class RetentionPolicies {
  private final WakeUp changes = new WakeUp();
  private final JdbcClient sql;
  private final LogWriteQueue writeQueue;
  private final TraceIndex index;

  RetentionPolicies(JdbcClient sql, LogWriteQueue writeQueue, TraceIndex index) {
    this.sql = sql;
    this.writeQueue = writeQueue;
    this.index = index;
  }

  List<String> workspaces() {
    return sql.sql("SELECT workspace FROM retention").query((row, n) -> row.getString(1)).list();
  }

  public RetentionPolicy of(String workspace) {
    return sql.sql("SELECT json FROM retention WHERE workspace = ?")
        .param(workspace)
        .query((row, n) -> Json.OWN.readValue(row.getBytes(1), RetentionPolicy.class))
        .optional()
        .orElse(RetentionPolicy.FOR_EVER);
  }

  public void save(String workspace, RetentionPolicy policy) {
    writeQueue.writeAlone(
        () -> {
          if (!policy.equals(of(workspace))) {
            sql.sql(
                    "INSERT INTO retention (workspace, json) VALUES (?, ?) ON CONFLICT (workspace) DO UPDATE SET json = excluded.json")
                .params(workspace, Json.OWN.writeValueAsBytes(policy))
                .update();
            index.resetStages(workspace);
          }
          return policy;
        });
    changes.raise();
  }

  WakeUp changes() {
    return changes;
  }
}
