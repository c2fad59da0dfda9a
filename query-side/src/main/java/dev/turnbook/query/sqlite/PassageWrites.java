package dev.turnbook.query.sqlite;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * One update's changes to the search index. They wait for its end, because FTS5 writes a segment
 * whenever another statement opens a savepoint or a row id goes back.
 */
final class PassageWrites {
  private static final String DIGITS = "0123456789abcdefghijklmnopqrstuv";
  private static final int TOKEN_LENGTH = 7;

  private final Map<String, Map<String, String>> added = new LinkedHashMap<>();
  private final Map<Long, String> removed = new TreeMap<>();
  private final JdbcClient sql;

  PassageWrites(JdbcClient sql) {
    this.sql = sql;
  }

  /** Terms as words of one length that FTS5 reads as they are. */
  static String tokens(int... terms) {
    StringBuilder tokens = new StringBuilder(terms.length * (TOKEN_LENGTH + 1));
    for (int term : terms) {
      for (int digit = 0; digit < TOKEN_LENGTH; digit++) {
        tokens.append(DIGITS.charAt((term >>> (5 * digit)) & 31));
      }
      tokens.append(' ');
    }
    return tokens.toString();
  }

  void add(String conversation, String name, int[] terms) {
    added.computeIfAbsent(conversation, key -> new LinkedHashMap<>()).put(name, tokens(terms));
  }

  void remove(String conversation, String name) {
    Optional.ofNullable(added.get(conversation)).ifPresent(passages -> passages.remove(name));
    delete("conversation_id = ? AND name = ?", conversation, name);
  }

  void removeAll(String conversation) {
    added.remove(conversation);
    delete("conversation_id = ?", conversation);
  }

  void flush() {
    removed.forEach(
        (id, terms) ->
            sql.sql(
                    "INSERT INTO passage_index (passage_index, rowid, terms) VALUES ('delete', ?, ?)")
                .params(id, terms)
                .update());
    removed.clear();
    if (added.isEmpty()) {
      return;
    }
    long last =
        sql.sql("SELECT IFNULL(MAX(id), 0) FROM passage")
            .query((row, n) -> row.getLong(1))
            .single();
    added.forEach(
        (conversation, passages) ->
            passages.forEach(
                (name, terms) ->
                    sql.sql("INSERT INTO passage (conversation_id, name, terms) VALUES (?, ?, ?)")
                        .params(conversation, name, terms)
                        .update()));
    added.clear();
    sql.sql(
            "INSERT INTO passage_index (rowid, terms) SELECT id, terms FROM passage WHERE id > ? ORDER BY id")
        .param(last)
        .update();
  }

  private void delete(String condition, Object... values) {
    sql.sql("DELETE FROM passage WHERE " + condition + " RETURNING id, terms")
        .params(values)
        .query((row, n) -> Map.entry(row.getLong(1), row.getString(2)))
        .list()
        .forEach(row -> removed.put(row.getKey(), row.getValue()));
  }
}
