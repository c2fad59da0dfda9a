package dev.turnbook.query.readmodel.sqlite;

import static dev.turnbook.query.readmodel.sqlite.ChatNumbers.NUMBER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.turnbook.query.conversation.search.Terms;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * One update's changes to the search index. They wait for its end, because FTS5 writes a segment
 * whenever another statement opens a savepoint or a row id goes back.
 */
final class PassageWrites {
  private static final byte[] DIGITS = "0123456789abcdefghijklmnopqrstuv".getBytes(UTF_8);
  private static final int TOKEN_LENGTH = 5;
  private static final int MAX_WAITING_TERMS = 1 << 20;

  private final Map<String, Map<String, int[]>> added = new LinkedHashMap<>();
  private final Map<Long, int[]> removed = new TreeMap<>();
  private final JdbcTemplate batches;
  private final JdbcClient sql;
  private long waitingTerms;

  /**
   * FTS5 loses a term's later rows when one row id is securely deleted and inserted again in the
   * same segment, so an update never uses an id that it freed.
   */
  private long highestRemoved;

  PassageWrites(JdbcClient sql, JdbcTemplate batches) {
    this.batches = batches;
    this.sql = sql;
  }

  /** Terms as words of one length that FTS5 reads as they are. */
  static String tokens(int... terms) {
    byte[] tokens = new byte[terms.length * (TOKEN_LENGTH + 1)];
    int at = 0;
    for (int term : terms) {
      for (int digit = 0; digit < TOKEN_LENGTH; digit++) {
        tokens[at++] = DIGITS[(term >>> (5 * digit)) & 31];
      }
      tokens[at++] = ' ';
    }
    return new String(tokens, StandardCharsets.ISO_8859_1);
  }

  /** Terms as the {@code passage} table has them. */
  static byte[] bytes(int... terms) {
    byte[] bytes = new byte[terms.length * Terms.BYTES];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) (terms[i / Terms.BYTES] >>> (8 * (i % Terms.BYTES)));
    }
    return bytes;
  }

  private static int[] terms(byte[] bytes) {
    int[] terms = new int[bytes.length / Terms.BYTES];
    for (int i = 0; i < bytes.length; i++) {
      terms[i / Terms.BYTES] |= Byte.toUnsignedInt(bytes[i]) << (8 * (i % Terms.BYTES));
    }
    return terms;
  }

  void add(String conversation, String name, int[] terms) {
    added.computeIfAbsent(conversation, key -> new LinkedHashMap<>()).put(name, terms);
    waitingTerms += terms.length;
    if (waitingTerms > MAX_WAITING_TERMS) {
      flush();
    }
  }

  void remove(String conversation, String name) {
    Optional.ofNullable(added.get(conversation)).ifPresent(passages -> passages.remove(name));
    delete("chat = " + NUMBER + " AND name = ?", conversation, name);
  }

  void removeAll(String conversation) {
    added.remove(conversation);
    delete("chat = " + NUMBER, conversation);
  }

  void flush() {
    removed.forEach(
        (id, terms) ->
            batches.update(
                "INSERT INTO passage_index (passage_index, rowid, terms) VALUES ('delete', ?, ?)",
                id,
                tokens(terms)));
    removed.clear();
    if (added.isEmpty()) {
      return;
    }
    long last =
        Math.max(
            highestRemoved,
            sql.sql("SELECT IFNULL(MAX(id), 0) FROM passage")
                .query((row, n) -> row.getLong(1))
                .single());
    List<Object[]> rows = new ArrayList<>();
    List<Object[]> indexed = new ArrayList<>();
    added.forEach(
        (conversation, passages) ->
            passages.forEach(
                (name, terms) -> {
                  long id = last + 1 + rows.size();
                  rows.add(new Object[] {id, conversation, name, bytes(terms)});
                  indexed.add(new Object[] {id, tokens(terms)});
                }));
    added.clear();
    waitingTerms = 0;
    Inserts.run(
        batches,
        "INSERT INTO passage (id, chat, name, terms) VALUES (?, " + NUMBER + ", ?, ?)",
        rows);
    Inserts.run(batches, "INSERT INTO passage_index (rowid, terms) VALUES (?, ?)", indexed);
  }

  private void delete(String condition, Object... values) {
    sql.sql("DELETE FROM passage WHERE " + condition + " RETURNING id, terms")
        .params(values)
        .query(
            row -> {
              removed.put(row.getLong(1), terms(requireNonNullElse(row.getBytes(2), new byte[0])));
              highestRemoved = Math.max(highestRemoved, row.getLong(1));
            });
  }
}
