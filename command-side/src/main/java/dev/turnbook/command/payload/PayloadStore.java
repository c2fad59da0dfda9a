package dev.turnbook.command.payload;

import dev.turnbook.shared.payload.Compression;
import dev.turnbook.shared.payload.PayloadKind;
import dev.turnbook.shared.payload.PayloadRef;
import dev.turnbook.shared.payload.Sha256;
import java.security.SecureRandom;
import java.util.Arrays;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Immutable, compressed content, each piece owned by one conversation. */
@Component
public class PayloadStore {
  private final SecureRandom random = new SecureRandom();
  private final JdbcClient sql;

  private record Row(long id, byte[] salt, byte[] packed) {}

  PayloadStore(JdbcClient sql) {
    this.sql = sql;
  }

  public PayloadRef add(String conversation, PayloadKind kind, byte[] bytes) {
    byte[] salt = new byte[16];
    random.nextBytes(salt);
    long id =
        sql.sql(
                "INSERT INTO payload (conversation_id, kind, salt, data) VALUES (?, ?, ?, ?) RETURNING id")
            .params(conversation, kind.name(), salt, Compression.pack(bytes))
            .query((row, n) -> row.getLong(1))
            .single();
    return new PayloadRef(id, Sha256.hex(salt, bytes));
  }

  /**
   * Like {@link #add}, but returns the conversation's latest payload of this kind if it has the
   * same bytes. That is how the aggregate, which sees only references, can tell that nothing
   * changed.
   */
  public PayloadRef addIfChanged(String conversation, PayloadKind kind, byte[] bytes) {
    return sql.sql(
            "SELECT id, salt, data FROM payload WHERE conversation_id = ? AND kind = ? ORDER BY id DESC LIMIT 1")
        .params(conversation, kind.name())
        .query((row, n) -> new Row(row.getLong(1), row.getBytes(2), row.getBytes(3)))
        .optional()
        .filter(latest -> Arrays.equals(Compression.unpack(latest.packed), bytes))
        .map(latest -> new PayloadRef(latest.id, Sha256.hex(latest.salt, bytes)))
        .orElseGet(() -> add(conversation, kind, bytes));
  }

  public byte[] read(long id) {
    return sql.sql("SELECT data FROM payload WHERE id = ?")
        .param(id)
        .query((row, n) -> Compression.unpack(row.getBytes(1)))
        .single();
  }
}
