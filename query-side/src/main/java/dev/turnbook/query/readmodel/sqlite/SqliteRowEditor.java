package dev.turnbook.query.readmodel.sqlite;

import static dev.turnbook.query.readmodel.sqlite.ChatNumbers.NUMBER;

import com.google.common.collect.Sets;
import dev.turnbook.query.figures.facts.Fact;
import dev.turnbook.query.readmodel.ChatDocument;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.FactRows;
import dev.turnbook.query.readmodel.HistoryRow;
import dev.turnbook.query.readmodel.LogBlock;
import dev.turnbook.query.readmodel.LogProgress;
import dev.turnbook.query.readmodel.Partitions;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.query.readmodel.RowJson;
import dev.turnbook.query.readmodel.TraceRow;
import dev.turnbook.query.readmodel.TurnKey;
import dev.turnbook.query.readmodel.WorkspaceTotals;
import dev.turnbook.shared.failure.SetAside;
import dev.turnbook.shared.payload.Compression;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The read model's writes, within one transaction. */
final class SqliteRowEditor extends SqliteRows implements ReadModel.RowEditor {
  private record FacetRow(long term, long startedAt) {}

  private final ChatNumbers numbers;
  private final PassageWrites passages;
  private final HistoryRuns history;
  private final JdbcTemplate template;

  SqliteRowEditor(JdbcClient sql, JdbcTemplate template) {
    super(sql);
    this.template = template;
    numbers = new ChatNumbers(template);
    history = new HistoryRuns(template);
    passages = new PassageWrites(sql, template);
  }

  void flush() {
    history.flush();
    passages.flush();
  }

  @Override
  public void saveHeader(ChatHeader header, @Nullable ChatHeader previous) {
    run(
        "INSERT INTO head (id, data) VALUES (unhex(?), ?) ON CONFLICT DO UPDATE SET data = excluded.data",
        header.id(),
        RowJson.pack(header));
    Set<FacetRow> now = facetRows(header);
    Set<FacetRow> before = previous == null ? Set.of() : facetRows(previous);
    for (FacetRow facet : Sets.difference(before, now)) {
      run(
          "DELETE FROM facet WHERE term = ? AND started_at = ? AND conversation_id = unhex(?)",
          facet.term,
          facet.startedAt,
          header.id());
    }
    for (FacetRow facet : Sets.difference(now, before)) {
      run(
          "INSERT INTO facet (term, started_at, conversation_id) VALUES (?, ?, unhex(?))",
          facet.term,
          facet.startedAt,
          header.id());
    }
  }

  @Override
  public void addTrace(String conversation, TraceRow trace) {
    numbers.ensure(conversation);
    run(
        "INSERT INTO trace (chat, trace_id, data) VALUES (" + NUMBER + ", unhex(?), ?)",
        conversation,
        trace.traceId(),
        RowJson.pack(trace.withId(""))); // The key has it.
  }

  @Override
  public void removeTrace(String conversation, String traceId) {
    run(
        "DELETE FROM trace WHERE chat = " + NUMBER + " AND trace_id = unhex(?)",
        conversation,
        traceId);
  }

  @Override
  public void addTurn(String conversation, TurnKey key, byte[] stored) {
    numbers.ensure(conversation);
    run(
        "INSERT INTO turn (chat, started_at, trace_id, position, data) VALUES ("
            + NUMBER
            + ", ?, unhex(?), ?, ?)",
        conversation,
        key.startNanos(),
        key.traceId(),
        key.position(),
        stored);
  }

  @Override
  public void removeTurn(String conversation, TurnKey key) {
    run(
        "DELETE FROM turn WHERE chat = "
            + NUMBER
            + " AND started_at = ? AND trace_id = unhex(?) AND position = ?",
        conversation,
        key.startNanos(),
        key.traceId(),
        key.position());
  }

  @Override
  public void savePages(String conversation, ChatDocument kind, int from, List<byte[]> pages) {
    numbers.ensure(conversation);
    run(
        "DELETE FROM document WHERE chat = " + NUMBER + " AND kind = ? AND page >= ?",
        conversation,
        kind.name(),
        from);
    for (int i = 0; i < pages.size(); i++) {
      run(
          "INSERT INTO document (chat, kind, page, data) VALUES (" + NUMBER + ", ?, ?, ?)",
          conversation,
          kind.name(),
          from + i,
          Compression.pack(pages.get(i)));
    }
  }

  @Override
  public void addPassage(String conversation, String name, int[] terms) {
    numbers.ensure(conversation);
    passages.add(conversation, name, terms);
  }

  @Override
  public void removePassage(String conversation, String name) {
    passages.remove(conversation, name);
  }

  @Override
  public List<String> chatsWithTerm(int term, int limit) {
    flush();
    return super.chatsWithTerm(term, limit);
  }

  @Override
  public Set<String> chatsWithTermAmong(int term, Collection<String> conversations) {
    flush();
    return super.chatsWithTermAmong(term, conversations);
  }

  @Override
  public Set<String> passagesWithTerm(String conversation, int term) {
    flush();
    return super.passagesWithTerm(conversation, term);
  }

  @Override
  public void removeContent(String conversation) {
    passages.removeAll(conversation);
    run("DELETE FROM trace WHERE chat = " + NUMBER, conversation);
    run("DELETE FROM turn WHERE chat = " + NUMBER, conversation);
    run("DELETE FROM document WHERE chat = " + NUMBER, conversation);
    run("DELETE FROM test_chat WHERE conversation_id = ?", conversation);
  }

  @Override
  public void addToTotals(String workspace, WorkspaceTotals change) {
    run(
        """
        INSERT INTO totals (workspace, conversations, turns, spans) VALUES (?, ?, ?, ?)
        ON CONFLICT DO UPDATE SET conversations = conversations + excluded.conversations,
          turns = turns + excluded.turns, spans = spans + excluded.spans
        """,
        workspace,
        change.conversations(),
        change.turns(),
        change.spans());
  }

  @Override
  public void addTestChat(String workspace, String testId, String conversation, Instant markedAt) {
    run(
        "INSERT INTO test_chat (workspace, test_id, conversation_id, marked_at) VALUES (?, ?, ?, ?)",
        workspace,
        testId,
        conversation,
        markedAt.toEpochMilli());
  }

  @Override
  public void removeTestChat(String workspace, String testId, String conversation) {
    run(
        "DELETE FROM test_chat WHERE workspace = ? AND test_id = ? AND conversation_id = ?",
        workspace,
        testId,
        conversation);
  }

  @Override
  public void addHistory(HistoryRow row, boolean isImport) {
    numbers.ensure(row.conversation());
    history.add(row, isImport);
  }

  @Override
  public List<HistoryRow> history(String conversation, long afterVersion, int limit) {
    history.flush();
    return super.history(conversation, afterVersion, limit);
  }

  @Override
  public void saveSetAside(SetAside conversation) {
    run(
        "INSERT OR REPLACE INTO set_aside (conversation_id, json) VALUES (?, ?)",
        conversation.id(),
        RowJson.write(conversation));
  }

  @Override
  public void removeSetAside(String conversation) {
    run("DELETE FROM set_aside WHERE conversation_id = ?", conversation);
  }

  @Override
  public void addBlock(LogBlock block) {
    run(
        "INSERT OR IGNORE INTO log_block (workspace, number) VALUES (?, ?)",
        block.workspace(),
        block.number());
  }

  @Override
  public void saveProgress(Partitions partitions, LogProgress progress) {
    sql.sql(
            "UPDATE progress SET position = :position, event_id = :event WHERE share IN (:shares) AND position < :position")
        .param("position", progress.position())
        .param("event", progress.eventId())
        .param("shares", partitions.numbers())
        .update();
  }

  @Override
  public void saveFacts(String conversation, long slot, List<Fact> facts) {
    numbers.ensure(conversation);
    if (facts.isEmpty()) {
      run("DELETE FROM fact WHERE chat = " + NUMBER + " AND slot = ?", conversation, slot);
    } else {
      run(
          "INSERT INTO fact (chat, slot, data) VALUES ("
              + NUMBER
              + ", ?, ?) ON CONFLICT DO UPDATE SET data = excluded.data",
          conversation,
          slot,
          FactRows.pack(facts));
    }
  }

  @Override
  public Map<Key, byte[]> sums(Collection<Key> keys) {
    Map<Key, byte[]> found = new HashMap<>();
    for (Key key : keys) {
      sql.sql(
              "SELECT json FROM sums WHERE workspace = ? AND shelf = ? AND slot = ? AND key_hash = ?")
          .params(key.workspace(), key.shelf(), key.slot(), key.keyHash())
          .query(
              row -> {
                found.put(key, row.getBytes(1));
              });
    }
    return found;
  }

  @Override
  public void saveSum(Key key, byte @Nullable [] sums) {
    if (sums == null) {
      run(
          "DELETE FROM sums WHERE workspace = ? AND shelf = ? AND slot = ? AND key_hash = ?",
          key.workspace(),
          key.shelf(),
          key.slot(),
          key.keyHash());
    } else {
      run(
          "INSERT INTO sums (workspace, shelf, slot, key_hash, json) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET json = excluded.json",
          key.workspace(),
          key.shelf(),
          key.slot(),
          key.keyHash(),
          sums);
    }
  }

  @Override
  public void addPendingSums(String workspace, byte[] sums) {
    run("INSERT INTO pending_sums (workspace, json) VALUES (?, ?)", workspace, sums);
  }

  @Override
  public List<byte[]> takePendingSums(int limit) {
    return sql.sql(
            "DELETE FROM pending_sums WHERE id < (SELECT MIN(id) FROM pending_sums) + ? RETURNING json")
        .param(limit)
        .query((row, n) -> row.getBytes(1))
        .list();
  }

  @Override
  public void addMoment(Moment moment) {
    run(
        "INSERT OR IGNORE INTO moment (term, at, conversation_id) VALUES (?, ?, unhex(?))",
        moment.term(),
        moment.atMillis(),
        moment.conversation());
  }

  @Override
  public void removeMoment(Moment moment) {
    run(
        "DELETE FROM moment WHERE term = ? AND at = ? AND conversation_id = unhex(?)",
        moment.term(),
        moment.atMillis(),
        moment.conversation());
  }

  private void run(String statement, @Nullable Object... values) {
    Inserts.run(template, statement, Collections.singletonList(values));
  }

  private static Set<FacetRow> facetRows(ChatHeader header) {
    long startedAt = header.position().startedAtMicros();
    return header.facets().stream()
        .map(facet -> new FacetRow(facetTerm(facet), startedAt))
        .collect(Collectors.toSet());
  }

  @Override
  public void addOccurrence(String workspace, Occurrence occurrence) {
    new OccurrenceTable(sql).add(workspace, occurrence);
  }

  @Override
  public void removeOccurrence(String workspace, Occurrence occurrence) {
    new OccurrenceTable(sql).remove(workspace, occurrence);
  }
}
