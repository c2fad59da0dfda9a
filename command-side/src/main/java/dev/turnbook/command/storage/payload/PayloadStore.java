package dev.turnbook.command.storage.payload;

import dev.turnbook.command.storage.locks.AfterCommit;
import dev.turnbook.command.storage.locks.WriteLocks;
import dev.turnbook.shared.failure.Failures;
import dev.turnbook.shared.payload.Compression;
import dev.turnbook.shared.payload.PayloadKind;
import dev.turnbook.shared.payload.PayloadRef;
import dev.turnbook.shared.payload.Sha256;
import java.security.SecureRandom;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.SqlParameterValue;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Stores payloads: immutable content, each owned by one conversation. A payload is kept as its
 * differences from an earlier one, but callers only ever see the bytes that they gave.
 */
@Component
public class PayloadStore {
  private static final int SALT_BYTES = 16;

  /** Finding repeats costs more than it saves on fewer bytes. */
  private static final int SHORTEST_WITH_BASE = Compression.SMALL_BYTES;

  /**
   * Bounds the work of reading a payload. Each base in its chain costs its size in MiB, and at
   * least 2. At this total a new chain begins.
   */
  private static final int MAX_CHAIN_COST = 256;

  private static final String NO_CONVERSATION = "";

  private final SecureRandom random = new SecureRandom();
  private final JdbcClient sql;
  private final PayloadReader reader;
  private final CommonTexts commonTexts;
  private final PendingScrub pendingScrub;
  private final WriteLocks locks;

  private record Earlier(long id, byte[] salt, long size, int chainCost) {}

  PayloadStore(JdbcClient sql, PayloadReader reader, PendingScrub pendingScrub, WriteLocks locks) {
    this.locks = locks;
    this.sql = sql;
    this.reader = reader;
    this.commonTexts = new CommonTexts(reader);
    this.pendingScrub = pendingScrub;
  }

  /** Stores content that repeats nothing, such as an id. */
  public PayloadRef add(String conversation, PayloadKind kind, byte[] bytes) {
    return insert(conversation, kind, null, bytes, PayloadBase.none(bytes));
  }

  /** Stores content that may repeat earlier payloads of the conversation or its workspace. */
  public PayloadRef add(
      String workspace,
      String conversation,
      PayloadKind kind,
      @Nullable String traceId,
      byte[] bytes) {
    return insert(
        conversation, kind, traceId, bytes, baseFor(workspace, conversation, kind, bytes));
  }

  /**
   * Like {@link #add}, but returns the conversation's latest payload of this kind if it has the
   * same bytes. That is how the aggregate, which sees only references, can tell that nothing
   * changed.
   */
  public PayloadRef addIfChanged(
      String workspace, String conversation, PayloadKind kind, byte[] bytes) {
    return latestId(conversation, kind)
        .flatMap(
            id ->
                reader
                    .find(id)
                    .filter(latest -> Arrays.equals(latest.bytes(), bytes))
                    .map(latest -> new PayloadRef(id, Sha256.hex(latest.salt(), bytes))))
        .orElseGet(() -> add(workspace, conversation, kind, null, bytes));
  }

  /** The bytes of the conversation's latest payload of this kind. */
  public Optional<byte[]> latest(String conversation, PayloadKind kind) {
    return latestId(conversation, kind).map(reader::read);
  }

  /**
   * Notes that the score or comment in a payload is withdrawn, so that requests which race withdraw
   * it once. Empty if it was withdrawn before, or has been deleted.
   */
  public Optional<PayloadRef> markWithdrawn(long id) {
    int marked =
        sql.sql("UPDATE payload SET withdrawn = TRUE WHERE id = ? AND withdrawn IS NULL")
            .param(id)
            .update();
    return marked == 0
        ? Optional.empty()
        : reader.find(id).map(found -> new PayloadRef(id, Sha256.hex(found.salt(), found.bytes())));
  }

  /** A payload without its bytes. */
  public record Listed(long id, PayloadKind kind, @Nullable String traceId) {}

  /** All the conversation's payloads after an id, oldest first. */
  public List<Listed> list(String conversation, long afterId) {
    return sql
        .sql("SELECT id, kind, trace_id FROM payload WHERE conversation_id = ?")
        .param(conversation)
        .query(
            (row, n) ->
                new Listed(row.getLong(1), PayloadKind.valueOf(row.getString(2)), row.getString(3)))
        .list()
        .stream()
        .filter(payload -> payload.id() > afterId)
        .sorted(Comparator.comparingLong(Listed::id))
        .toList();
  }

  public List<Long> idsOf(String conversation, PayloadKind kind) {
    return sql.sql("SELECT id FROM payload WHERE conversation_id = ? AND kind = ? ORDER BY id")
        .params(conversation, kind.name())
        .query((row, n) -> row.getLong(1))
        .list();
  }

  /** The traces that the conversation has or had spans of. */
  public List<String> traceIds(String conversation) {
    return sql.sql(
            "SELECT DISTINCT trace_id FROM payload WHERE conversation_id = ? AND trace_id IS NOT NULL")
        .param(conversation)
        .query((row, n) -> row.getString(1))
        .list();
  }

  /**
   * Deletes payloads, after rewriting those that use them as a base. The caller must record an
   * event that says why, since a payload that is missing without one counts as tampering.
   */
  public void delete(List<Long> ids) {
    // Without the lock, two transactions could each delete one of a common text's last two users,
    // and both would leave the text.
    locks.lockEventLog();
    // The latest first, so that no payload is rewritten only to be deleted.
    for (long id : ids.stream().sorted(Comparator.reverseOrder()).toList()) {
      long base = ids("SELECT base_id FROM payload WHERE id = ?", id).stream().findAny().orElse(0L);
      ids("SELECT id FROM payload WHERE base_id = ?", id).forEach(user -> rebase(user, base));
      sql.sql("DELETE FROM imported_payload WHERE payload_id = ?").param(id).update();
      sql.sql("DELETE FROM payload WHERE id = ?").param(id).update();
      if (isCommonText(base)) {
        sql.sql(
                "DELETE FROM payload WHERE id = ? AND NOT EXISTS (SELECT 1 FROM payload WHERE base_id = ?)")
            .params(base, base)
            .update();
      }
    }
    pendingScrub.note();
  }

  public void deleteAll(String conversation) {
    delete(ids("SELECT id FROM payload WHERE conversation_id = ?", conversation));
  }

  private Optional<Long> latestId(String conversation, PayloadKind kind) {
    return sql.sql(
            "SELECT id FROM payload WHERE conversation_id = ? AND kind = ? ORDER BY id DESC LIMIT 1")
        .params(conversation, kind.name())
        .query((row, n) -> row.getLong(1))
        .optional();
  }

  private PayloadBase baseFor(
      String workspace, String conversation, PayloadKind kind, byte[] bytes) {
    if (bytes.length < SHORTEST_WITH_BASE) {
      return PayloadBase.none(bytes);
    }
    PayloadBase own = earlierOf(conversation, kind, bytes);
    return own != null && own.savedBytes() >= CommonTexts.SHORTEST_BYTES
        ? own
        : commonTexts.baseFor(workspace, bytes, this::addCommonText);
  }

  private @Nullable PayloadBase earlierOf(String conversation, PayloadKind kind, byte[] bytes) {
    Earlier earlier =
        sql.sql(
                "SELECT id, salt, size, chain_cost FROM payload WHERE conversation_id = ? AND kind = ? ORDER BY id DESC LIMIT 8")
            .params(conversation, kind.name())
            .query((ResultSet rows) -> likeliestBase(rows, bytes.length))
            .orElse(null);
    if (earlier == null || earlier.chainCost >= MAX_CHAIN_COST) {
      return null;
    }
    byte[] base = reader.takeCached(earlier.id, earlier.salt);
    base = base != null ? base : readable(earlier.id);
    return base == null ? null : PayloadBase.of(earlier.id, base, earlier.chainCost, bytes);
  }

  /**
   * Picks the latest payload, unless it is tiny and a recent larger one likely holds the history.
   */
  private static Optional<Earlier> likeliestBase(ResultSet latestFirst, int newSize)
      throws SQLException {
    Earlier best = null;
    while ((best == null || best.size < newSize / 4) && latestFirst.next()) {
      if (best == null || best.size < latestFirst.getLong(3) / 4) {
        best =
            new Earlier(
                latestFirst.getLong(1),
                latestFirst.getBytes(2),
                latestFirst.getLong(3),
                latestFirst.getInt(4));
      }
    }
    return Optional.ofNullable(best);
  }

  /**
   * A payload's bytes, or null if it is damaged. Damage must not block its conversation's writes.
   */
  private byte @Nullable [] readable(long id) {
    List<byte @Nullable []> read = new ArrayList<>();
    return Failures.attempt(() -> read.add(reader.base(id))).isPresent() ? null : read.get(0);
  }

  private long addCommonText(byte[] text) {
    AfterCommit.onRollback(commonTexts::forget);
    return add(NO_CONVERSATION, PayloadKind.COMMON_TEXT, text).id();
  }

  private PayloadRef insert(
      String conversation,
      PayloadKind kind,
      @Nullable String traceId,
      byte[] bytes,
      PayloadBase base) {
    byte[] salt = new byte[SALT_BYTES];
    random.nextBytes(salt);
    byte[] packed = Compression.packOn(base.id(), bytes, base.runs());
    long id =
        sql.sql(
                "INSERT INTO payload (conversation_id, kind, trace_id, salt, data, base_id, size, chain_cost) VALUES (?, ?, ?, ?, ?, NULLIF(?, 0), ?, ?) RETURNING id")
            .params(
                conversation,
                kind.name(),
                new SqlParameterValue(Types.VARCHAR, traceId),
                salt,
                packed,
                base.id(),
                bytes.length,
                base.chainCost() + Math.max(2, bytes.length >> 20))
            .query((row, n) -> row.getLong(1))
            .single();
    if (bytes.length >= SHORTEST_WITH_BASE) {
      reader.remember(id, salt, packed, bytes);
    }
    return new PayloadRef(id, Sha256.hex(salt, bytes));
  }

  /** Stores a payload on another base, with the same bytes and hash. */
  private void rebase(long id, long baseId) {
    byte[] bytes = readable(id);
    byte[] baseBytes = readable(baseId);
    PayloadBase base =
        bytes == null || baseBytes == null ? null : PayloadBase.of(baseId, baseBytes, 0, bytes);
    if (bytes == null) {
      // This payload is damaged, and must not keep its base from being erased.
      sql.sql("UPDATE payload SET base_id = NULL WHERE id = ?").param(id).update();
      return;
    }
    if (base == null || (isCommonText(baseId) && !base.isWhollyUsed())) {
      base = PayloadBase.none(bytes);
    }
    sql.sql("UPDATE payload SET data = ?, base_id = NULLIF(?, 0) WHERE id = ?")
        .params(Compression.packOn(base.id(), bytes, base.runs()), base.id(), id)
        .update();
  }

  private boolean isCommonText(long id) {
    return id != 0
        && !ids("SELECT id FROM payload WHERE id = ? AND kind = 'COMMON_TEXT'", id).isEmpty();
  }

  private List<Long> ids(String query, Object value) {
    return sql.sql(query).param(value).query((row, n) -> row.getLong(1)).list();
  }
}
