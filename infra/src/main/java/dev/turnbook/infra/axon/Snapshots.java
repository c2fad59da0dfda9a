package dev.turnbook.infra.axon;

import dev.turnbook.command.conversation.ConversationSnapshot;
import dev.turnbook.shared.json.Json;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The latest snapshot of each long conversation, in the write database on any event store. */
public final class Snapshots {
  private final JdbcClient sql;

  public Snapshots(JdbcClient sql) {
    this.sql = sql;
  }

  Optional<ConversationSnapshot> find(String conversation) {
    return sql.sql("SELECT json FROM snapshot WHERE conversation_id = ? AND format = ?")
        .params(conversation, ConversationSnapshot.FORMAT)
        .query((row, n) -> Json.OWN.readValue(row.getBytes(1), ConversationSnapshot.class))
        .optional();
  }

  /** Call it in a write transaction. */
  void save(ConversationSnapshot snapshot) {
    sql.sql(
            "INSERT INTO snapshot (conversation_id, format, json) VALUES (?, ?, ?) ON CONFLICT (conversation_id) DO UPDATE SET format = excluded.format, json = excluded.json")
        .params(
            snapshot.conversation(),
            ConversationSnapshot.FORMAT,
            Json.OWN.writeValueAsBytes(snapshot))
        .update();
  }
}
