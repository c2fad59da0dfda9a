package dev.turnbook.query.readmodel.sqlite;

import dev.turnbook.query.figures.facts.Fact;
import dev.turnbook.query.figures.facts.TimeRange;
import dev.turnbook.query.readmodel.ChatDocument;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.ChatHeaderQuery;
import dev.turnbook.query.readmodel.FactRows;
import dev.turnbook.query.readmodel.HistoryRow;
import dev.turnbook.query.readmodel.ImportQuery;
import dev.turnbook.query.readmodel.KeyedTurn;
import dev.turnbook.query.readmodel.LogBlock;
import dev.turnbook.query.readmodel.LogProgress;
import dev.turnbook.query.readmodel.Partitions;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.query.readmodel.RowJson;
import dev.turnbook.query.readmodel.TestRow;
import dev.turnbook.query.readmodel.TraceRow;
import dev.turnbook.query.readmodel.TurnKey;
import dev.turnbook.query.readmodel.TurnRows;
import dev.turnbook.query.readmodel.WorkspaceTotals;
import dev.turnbook.shared.failure.SetAside;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.payload.Compression;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The read model's queries. */
class SqliteRows implements ReadModel.Rows {
  private static final RowMapper<TraceRow> TRACE =
      (row, n) -> RowJson.unpack(row.getBytes(1), TraceRow.class).withId(row.getString(2));

  final JdbcClient sql;

  SqliteRows(JdbcClient sql) {
    this.sql = sql;
  }

  @Override
  public Optional<ChatHeader> header(String conversation) {
    return sql.sql("SELECT json FROM head WHERE id = ?")
        .param(conversation)
        .query(json(ChatHeader.class))
        .optional();
  }

  @Override
  public List<ChatHeader> headers(ChatHeaderQuery query) {
    return listed("json FROM facet f JOIN head ON id = f.conversation_id", query)
        .query(json(ChatHeader.class))
        .list();
  }

  @Override
  public void forEachId(ChatHeaderQuery query, Consumer<String> reader) {
    listed("conversation_id FROM facet f", query)
        .query(
            row -> {
              reader.accept(row.getString(1));
            });
  }

  @Override
  public List<ChatHeader> headersOf(Collection<String> conversations) {
    return sql.sql("SELECT json FROM head WHERE id IN (SELECT value FROM json_each(?))")
        .param(Json.OWN.writeValueAsString(conversations))
        .query(json(ChatHeader.class))
        .list();
  }

  @Override
  public List<String> chatsWithTerm(int term, int limit) {
    return sql.sql(
            "SELECT lower(hex(conversation_id)) FROM passage_index CROSS JOIN passage ON id = passage_index.rowid WHERE passage_index MATCH ? LIMIT ?")
        .params(PassageWrites.tokens(term), limit)
        .query((row, n) -> row.getString(1))
        .list();
  }

  @Override
  public Set<String> chatsWithTermAmong(int term, Collection<String> conversations) {
    return sql.sql(
            "SELECT value FROM json_each(?) WHERE EXISTS (SELECT 1 FROM passage WHERE conversation_id = unhex(value) AND instr(terms, ?))")
        .params(Json.OWN.writeValueAsString(conversations), PassageWrites.bytes(term))
        .query((row, n) -> row.getString(1))
        .set();
  }

  @Override
  public Optional<TraceRow> trace(String conversation, String traceId) {
    return sql.sql(
            "SELECT data, lower(hex(trace_id)) FROM trace WHERE conversation_id = unhex(?) AND trace_id = unhex(?)")
        .params(conversation, traceId)
        .query(TRACE)
        .optional();
  }

  @Override
  public List<TraceRow> traces(String conversation) {
    return sql.sql("SELECT data, lower(hex(trace_id)) FROM trace WHERE conversation_id = unhex(?)")
        .param(conversation)
        .query(TRACE)
        .list();
  }

  @Override
  public List<byte[]> storedTurns(String conversation) {
    return sql.sql(
            "SELECT data FROM turn WHERE conversation_id = unhex(?) ORDER BY started_at, trace_id, position")
        .param(conversation)
        .query((row, n) -> row.getBytes(1))
        .list();
  }

  @Override
  public List<KeyedTurn> turnsFrom(String conversation, TurnKey key, int limit) {
    return turns(
        ">= (?, unhex(?), ?) ORDER BY started_at, trace_id, position", conversation, key, limit);
  }

  @Override
  public List<KeyedTurn> turnsBefore(String conversation, TurnKey key, int limit) {
    return turns(
        "< (?, unhex(?), ?) ORDER BY started_at DESC, trace_id DESC, position DESC",
        conversation,
        key,
        limit);
  }

  @Override
  public List<byte[]> pages(String conversation, ChatDocument kind, int from, int to) {
    return sql.sql(
            "SELECT data FROM document WHERE conversation_id = ? AND kind = ? AND page >= ? AND page < ? ORDER BY page")
        .params(conversation, kind.name(), from, to)
        .query((row, n) -> Compression.unpack(row.getBytes(1)))
        .list();
  }

  @Override
  public WorkspaceTotals totals(String workspace) {
    return sql.sql("SELECT conversations, turns, spans FROM totals WHERE workspace = ?")
        .param(workspace)
        .query((row, n) -> new WorkspaceTotals(row.getLong(1), row.getLong(2), row.getLong(3)))
        .optional()
        .orElse(WorkspaceTotals.ZERO);
  }

  @Override
  public List<TestRow> tests(String workspace, String afterId, int limit) {
    return sql.sql(
            "SELECT test_id, COUNT(*), MIN(marked_at) FROM test_chat WHERE workspace = ? AND test_id > ? GROUP BY test_id ORDER BY test_id LIMIT ?")
        .params(workspace, afterId, limit)
        .query(
            (row, n) ->
                new TestRow(row.getString(1), row.getLong(2), Instant.ofEpochMilli(row.getLong(3))))
        .list();
  }

  @Override
  public List<String> testChats(String workspace, String testId) {
    return sql.sql(
            "SELECT conversation_id FROM test_chat WHERE workspace = ? AND test_id = ? ORDER BY conversation_id")
        .params(workspace, testId)
        .query((row, n) -> row.getString(1))
        .list();
  }

  @Override
  public List<HistoryRow> history(String conversation, long afterVersion, int limit) {
    return sql.sql(
            "SELECT data FROM history WHERE conversation_id = unhex(?) AND version > ? ORDER BY version")
        .params(conversation, afterVersion)
        .query(
            runs -> {
              List<HistoryRow> events = new ArrayList<>();
              while (events.size() < limit && runs.next()) {
                HistoryRuns.read(runs.getBytes(1)).stream()
                    .filter(event -> event.version() > afterVersion)
                    .limit(limit - events.size())
                    .forEach(events::add);
              }
              return events;
            });
  }

  @Override
  public List<HistoryRow> imports(ImportQuery query) {
    return sql.sql(
            "SELECT data FROM history WHERE workspace = :workspace AND import_order >= :from AND import_order < :before"
                + (query.actor() == null ? "" : " AND actor = :actor")
                + " ORDER BY import_order DESC LIMIT :limit")
        .paramSource(query)
        .query((row, n) -> HistoryRuns.read(row.getBytes(1)).get(0))
        .list();
  }

  @Override
  public List<String> chats(String afterId, int limit) {
    return sql.sql("SELECT id FROM head WHERE id > ? ORDER BY id LIMIT ?")
        .params(afterId, limit)
        .query((row, n) -> row.getString(1))
        .list();
  }

  @Override
  public List<SetAside> setAside() {
    return sql.sql("SELECT json FROM set_aside").query(json(SetAside.class)).list();
  }

  @Override
  public long progress(Partitions partitions) {
    return sql.sql("SELECT MIN(position) FROM progress WHERE share IN (:shares)")
        .param("shares", partitions.numbers())
        .query((row, n) -> row.getLong(1))
        .single();
  }

  @Override
  public LogProgress furthest() {
    return sql.sql("SELECT position, event_id FROM progress ORDER BY position DESC LIMIT 1")
        .query((row, n) -> new LogProgress(row.getLong(1), row.getString(2)))
        .single();
  }

  private JdbcClient.StatementSpec listed(String selection, ChatHeaderQuery query) {
    String alsoHas =
        " AND EXISTS (SELECT 1 FROM facet WHERE term = ? AND started_at = f.started_at AND conversation_id = f.conversation_id)";
    return sql.sql(
            "SELECT "
                + selection
                + " WHERE f.started_at >= ? AND (f.started_at, f.conversation_id) < (?, ?) AND f.term = ?"
                + alsoHas.repeat(query.facets().size() - 1)
                + " ORDER BY f.started_at DESC, f.conversation_id DESC LIMIT ?")
        .params(query.fromMicros(), query.before().startedAtMicros(), query.before().id())
        .params(query.facets())
        .param(query.limit());
  }

  @Override
  public Optional<LogBlock> blockFrom(LogBlock block) {
    return sql.sql(
            "SELECT number FROM log_block WHERE workspace = ? AND number >= ? ORDER BY number LIMIT 1")
        .params(block.workspace(), block.number())
        .query((row, n) -> new LogBlock(block.workspace(), row.getLong(1)))
        .optional();
  }

  private List<KeyedTurn> turns(String range, String conversation, TurnKey key, int limit) {
    return sql.sql(
            "SELECT started_at, lower(hex(trace_id)), position, data FROM turn WHERE conversation_id = unhex(?) AND (started_at, trace_id, position) "
                + range
                + " LIMIT ?")
        .params(conversation, key.startNanos(), key.traceId(), key.position(), limit)
        .query(
            (row, n) ->
                new KeyedTurn(
                    new TurnKey(row.getLong(1), row.getString(2), row.getInt(3)),
                    TurnRows.turn(row.getBytes(4))))
        .list();
  }

  private static <T> RowMapper<T> json(Class<T> type) {
    return (row, n) -> RowJson.read(row.getBytes(1), type);
  }

  @Override
  public List<Fact> facts(String conversation) {
    return sql
        .sql("SELECT data FROM fact WHERE conversation_id = unhex(?) ORDER BY slot")
        .param(conversation)
        .query((row, n) -> FactRows.unpack(row.getBytes(1)))
        .list()
        .stream()
        .flatMap(List::stream)
        .toList();
  }

  @Override
  public List<Fact> factsInSlot(String conversation, long slot) {
    return sql.sql("SELECT data FROM fact WHERE conversation_id = unhex(?) AND slot = ?")
        .params(conversation, slot)
        .query((row, n) -> FactRows.unpack(row.getBytes(1)))
        .optional()
        .orElse(List.of());
  }

  @Override
  public void forEachSum(
      String workspace, int shelf, long fromSlot, long toSlot, Consumer<byte[]> reader) {
    sql.sql(
            "SELECT json FROM sums WHERE workspace = ? AND shelf = ? AND slot >= ? AND slot < ? ORDER BY slot DESC")
        .params(workspace, shelf, fromSlot, toSlot)
        .query(
            row -> {
              reader.accept(row.getBytes(1));
            });
  }

  @Override
  public List<byte[]> pendingSums(String workspace) {
    return sql.sql("SELECT json FROM pending_sums WHERE workspace = ?")
        .param(workspace)
        .query((row, n) -> row.getBytes(1))
        .list();
  }

  @Override
  public List<Moment> moments(long term, TimeRange range, boolean latestFirst, int limit) {
    return sql.sql(
            "SELECT at, lower(hex(conversation_id)) FROM moment WHERE term = ? AND at >= ? AND at < ? ORDER BY "
                + (latestFirst ? "at DESC, conversation_id DESC" : "at, conversation_id")
                + " LIMIT ?")
        .params(term, range.fromMillis(), range.toMillis(), limit)
        .query((row, n) -> new Moment(term, row.getLong(1), row.getString(2)))
        .list();
  }
}
