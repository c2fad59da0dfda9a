package dev.turnbook.command.payload;

import dev.turnbook.shared.payload.Compression;
import dev.turnbook.shared.payload.PayloadKind;
import dev.turnbook.shared.payload.PayloadRef;
import dev.turnbook.shared.payload.Sha256;
import java.security.SecureRandom;
import java.sql.Types;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.SqlParameterValue;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Immutable, compressed content, each piece owned by one conversation. */
@Component
public class PayloadStore {
  private static final int SALT_BYTES = 16;

  private final SecureRandom random = new SecureRandom();
  private final JdbcClient sql;
  private final Deletions deletions;
  private final Clock clock;

  /** Content that is ready to be stored. */
  public record Packed(byte[] salt, String hash, byte[] data) {}

  private record Row(long id, byte[] salt, byte[] packed) {}

  PayloadStore(JdbcClient sql, Deletions deletions, Clock clock) {
    this.clock = clock;
    this.deletions = deletions;
    this.sql = sql;
  }

  public PayloadRef add(String conversation, PayloadKind kind, byte[] bytes) {
    return addOfTrace(conversation, kind, null, bytes);
  }

  public PayloadRef addOfTrace(
      String conversation, PayloadKind kind, @Nullable String traceId, byte[] bytes) {
    return add(conversation, kind, traceId, pack(List.of(bytes)).get(0));
  }

  public List<Packed> pack(List<byte[]> contents) {
    byte[] salts = new byte[SALT_BYTES * contents.size()];
    random.nextBytes(salts);
    List<Packed> packed = new ArrayList<>();
    for (byte[] bytes : contents) {
      byte[] salt =
          Arrays.copyOfRange(salts, SALT_BYTES * packed.size(), SALT_BYTES * (packed.size() + 1));
      packed.add(new Packed(salt, Sha256.hex(salt, bytes), Compression.pack(bytes)));
    }
    return packed;
  }

  public PayloadRef add(
      String conversation, PayloadKind kind, @Nullable String traceId, Packed content) {
    long id =
        sql.sql(
                "INSERT INTO payload (conversation_id, kind, trace_id, salt, data) VALUES (?, ?, ?, ?, ?) RETURNING id")
            .params(
                conversation,
                kind.name(),
                new SqlParameterValue(Types.VARCHAR, traceId),
                content.salt,
                content.data)
            .query((row, n) -> row.getLong(1))
            .list()
            .get(0);
    return new PayloadRef(id, content.hash);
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

  /** Notes that an import has the conversation's latest messages and metadata in force. */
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

  /** Lets a payload expire as if it were imported now. */
  public void ageAsImported(String workspace, PayloadRef payload) {
    sql.sql("INSERT INTO imported_payload (payload_id, workspace, imported_at) VALUES (?, ?, ?)")
        .params(payload.id(), workspace, clock.millis())
        .update();
  }

  /** Some of the payloads that were last imported at or before a time, by conversation. */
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

  /** The traces that the conversation has or had spans of. */
  public List<String> traceIds(String conversation) {
    return sql.sql(
            "SELECT DISTINCT trace_id FROM payload WHERE conversation_id = ? AND trace_id IS NOT NULL")
        .param(conversation)
        .query((row, n) -> row.getString(1))
        .list();
  }

  /** An event must say why; a payload that is missing without one counts as tampering. */
  public void delete(List<Long> ids) {
    for (long id : ids) {
      sql.sql("DELETE FROM imported_payload WHERE payload_id = ?").param(id).update();
      sql.sql("DELETE FROM payload WHERE id = ?").param(id).update();
    }
    deletions.note();
  }

  public void deleteAll(String conversation) {
    delete(
        sql.sql("SELECT id FROM payload WHERE conversation_id = ?")
            .param(conversation)
            .query((row, n) -> row.getLong(1))
            .list());
  }

  public byte[] read(long id) {
    return content(id).single();
  }

  public Optional<byte[]> find(long id) {
    return content(id).optional();
  }

  private JdbcClient.MappedQuerySpec<byte[]> content(long id) {
    return sql.sql("SELECT data FROM payload WHERE id = ?")
        .param(id)
        .query((row, n) -> Compression.unpack(row.getBytes(1)));
  }
}
