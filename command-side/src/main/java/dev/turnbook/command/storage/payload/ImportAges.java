package dev.turnbook.command.storage.payload;

import dev.turnbook.shared.payload.PayloadRef;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * The times from which imported payloads, posted scores and comments age, for retention. A
 * payload's time is that of the last import that still used it.
 */
@Component
public record ImportAges(JdbcClient sql, Clock clock) {

  /** Restarts the age of the conversation's latest messages and metadata. */
  public void noteImport(String workspace, String conversation) {
    sql.sql(
            """
      INSERT INTO imported_payload (payload_id, workspace, imported_at)
      SELECT MAX(id), ?, ? FROM payload WHERE conversation_id = ? AND kind IN ('MESSAGES', 'METADATA') GROUP BY kind
      ON CONFLICT (payload_id) DO UPDATE SET imported_at = excluded.imported_at
      """)
        .params(workspace, clock.millis(), conversation)
        .update();
  }

  /** Makes a payload age from now on, under the retention of transcripts. */
  public void ageAsImported(String workspace, PayloadRef payload) {
    sql.sql(
            """
      INSERT INTO imported_payload (payload_id, workspace, imported_at) VALUES (?, ?, ?)
      ON CONFLICT (payload_id) DO UPDATE SET imported_at = excluded.imported_at
      """)
        .params(payload.id(), workspace, clock.millis())
        .update();
  }

  /** Gives a payload's age to the one that takes its place. */
  public void handOn(long payload, PayloadRef replacement) {
    sql.sql("UPDATE imported_payload SET payload_id = ? WHERE payload_id = ?")
        .params(replacement.id(), payload)
        .update();
  }

  /** The ids of up to {@code limit} payloads last imported at or before a time, by conversation. */
  public Map<String, List<Long>> importedBy(String workspace, Instant time, int limit) {
    Map<String, List<Long>> due = new TreeMap<>();
    sql.sql(
            "SELECT conversation_id, id FROM imported_payload JOIN payload ON id = payload_id WHERE workspace = ? AND imported_at <= ? ORDER BY imported_at LIMIT ?")
        .params(workspace, time.toEpochMilli(), limit)
        .query(
            row -> {
              due.computeIfAbsent(row.getString(1), key -> new ArrayList<>()).add(row.getLong(2));
            });
    return due;
  }
}
