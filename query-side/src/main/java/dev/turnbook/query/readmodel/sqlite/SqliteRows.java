package dev.turnbook.query.readmodel.sqlite;

import static dev.turnbook.query.readmodel.sqlite.ChatNumbers.NUMBER;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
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
import java.sql.ResultSet;
import java.sql.SQLException;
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
  private static final RowMapper<ChatHeader> HEADER =
      (row, n) -> RowJson.unpack(row.getBytes(1), ChatHeader.class);
  private static final RowMapper<TraceRow> TRACE =
      (row, n) -> RowJson.unpack(row.getBytes(1), TraceRow.class).withId(row.getString(2));

  final JdbcClient sql;

  SqliteRows(JdbcClient sql) {
    this.sql = sql;
  }

  @Override
  public Optional<ChatHeader> header(String conversation) {
    return sql.sql("SELECT data FROM head WHERE id = unhex(?)")
        .param(conversation)
        .query(HEADER)
        .optional()
        // unhex reads capitals too, and an id has one spelling.
        .filter(header -> header.id().equals(conversation));
  }

  @Override
  public List<ChatHeader> headers(ChatHeaderQuery query) {
    return listed("data FROM facet f JOIN head ON id = f.conversation_id", query)
        .query(HEADER)
        .list();
  }

  @Override
  public void forEachId(ChatHeaderQuery query, Consumer<String> reader) {
    listed("lower(hex(conversation_id)) FROM facet f", query)
        .query(
            row -> {
              reader.accept(row.getString(1));
            });
  }

  @Override
  public List<ChatHeader> headersOf(Collection<String> conversations) {
    return sql.sql("SELECT data FROM head WHERE id IN (SELECT unhex(value) FROM json_each(?))")
        .param(Json.OWN.writeValueAsString(conversations))
        .query(HEADER)
        .list();
  }

  @Override
  public List<String> chatsWithTerm(int term, int limit) {
    return sql.sql(
            "SELECT lower(hex(chat_number.id)) FROM passage_index CROSS JOIN passage ON passage.id = passage_index.rowid CROSS JOIN chat_number ON number = chat WHERE passage_index MATCH ? LIMIT ?")
        .params(PassageWrites.tokens(term), limit)
        .query((row, n) -> row.getString(1))
        .list();
  }

  @Override
  public Set<String> chatsWithTermAmong(int term, Collection<String> conversations) {
    return sql.sql(
            "SELECT value FROM json_each(?) WHERE EXISTS (SELECT 1 FROM passage WHERE chat = (SELECT number FROM chat_number WHERE id = unhex(value)) AND instr(terms, ?))")
        .params(Json.OWN.writeValueAsString(conversations), PassageWrites.bytes(term))
        .query((row, n) -> row.getString(1))
        .set();
  }

  @Override
  public Set<String> passagesWithTerm(String conversation, int term) {
    return sql.sql("SELECT name FROM passage WHERE chat = " + NUMBER + " AND instr(terms, ?)")
        .params(conversation, PassageWrites.bytes(term))
        .query((row, n) -> row.getString(1))
        .set();
  }

  @Override
  public Optional<TraceRow> trace(String conversation, String traceId) {
    return sql.sql(
            "SELECT data, lower(hex(trace_id)) FROM trace WHERE chat = "
                + NUMBER
                + " AND trace_id = unhex(?)")
        .params(conversation, traceId)
        .query(TRACE)
        .optional();
  }

  @Override
  public List<TraceRow> traces(String conversation) {
    return sql.sql("SELECT data, lower(hex(trace_id)) FROM trace WHERE chat = " + NUMBER)
        .param(conversation)
        .query(TRACE)
        .list();
  }

  @Override
  public List<byte[]> storedTurns(String conversation) {
    return sql.sql(
            "SELECT data FROM turn WHERE chat = "
                + NUMBER
                + " ORDER BY started_at, trace_id, position")
        .param(conversation)
        .query((row, n) -> row.getBytes(1))
        .list();
  }

  @Override
  public List<TurnKey> turnKeys(String conversation) {
    return sql.sql(
            "SELECT started_at, lower(hex(trace_id)), position FROM turn WHERE chat = "
                + NUMBER
                + " ORDER BY started_at, trace_id, position")
        .param(conversation)
        .query((row, n) -> turnKey(row))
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
            "SELECT data FROM document WHERE chat = "
                + NUMBER
                + " AND kind = ? AND page >= ? AND page < ? ORDER BY page")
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
            "SELECT data FROM history WHERE chat = " + NUMBER + " AND version > ? ORDER BY version")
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
            "SELECT data FROM history WHERE workspace = :workspace AND import_type = :type AND import_order >= :from AND import_order < :before"
                + (query.actor() == null ? "" : " AND actor = :actor")
                + " ORDER BY import_order DESC LIMIT :limit")
        .paramSource(query)
        .query((row, n) -> HistoryRuns.read(row.getBytes(1)).get(0))
        .list();
  }

  @Override
  public List<String> chats(String afterId, int limit) {
    return sql.sql("SELECT lower(hex(id)) FROM head WHERE id > unhex(?) ORDER BY id LIMIT ?")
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

  /** A facet in 8 bytes. Two may share them, so a list checks the header's own facets too. */
  static long facetTerm(String facet) {
    return Hashing.farmHashFingerprint64().hashString(facet, UTF_8).asLong();
  }

  private JdbcClient.StatementSpec listed(String selection, ChatHeaderQuery query) {
    String alsoHas =
        " AND EXISTS (SELECT 1 FROM facet WHERE term = ? AND started_at = f.started_at AND conversation_id = f.conversation_id)";
    return sql.sql(
            "SELECT "
                + selection
                + " WHERE f.started_at >= ? AND (f.started_at, f.conversation_id) < (?, unhex(?)) AND f.term = ?"
                + alsoHas.repeat(query.facets().size() - 1)
                + " ORDER BY f.started_at DESC, f.conversation_id DESC LIMIT ?")
        .params(query.fromMicros(), query.before().startedAtMicros(), query.before().id())
        .params(query.facets().stream().map(SqliteRows::facetTerm).toList())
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
            "SELECT started_at, lower(hex(trace_id)), position, data FROM turn WHERE chat = "
                + NUMBER
                + " AND (started_at, trace_id, position) "
                + range
                + " LIMIT ?")
        .params(conversation, key.startNanos(), key.traceId(), key.position(), limit)
        .query((row, n) -> TurnRows.read(turnKey(row), row.getBytes(4)))
        .list();
  }

  private static TurnKey turnKey(ResultSet row) throws SQLException {
    return new TurnKey(row.getLong(1), row.getString(2), row.getInt(3));
  }

  private static <T> RowMapper<T> json(Class<T> type) {
    return (row, n) -> RowJson.read(row.getBytes(1), type);
  }

  @Override
  public List<Fact> facts(String conversation) {
    return sql
        .sql("SELECT data FROM fact WHERE chat = " + NUMBER + " ORDER BY slot")
        .param(conversation)
        .query((row, n) -> FactRows.unpack(row.getBytes(1)))
        .list()
        .stream()
        .flatMap(List::stream)
        .toList();
  }

  @Override
  public List<Fact> factsInSlot(String conversation, long slot) {
    return sql.sql("SELECT data FROM fact WHERE chat = " + NUMBER + " AND slot = ?")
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

  @Override
  public void forEachOccurrence(String workspace, TimeRange range, Consumer<Occurrence> reader) {
    new OccurrenceTable(sql).forEach(workspace, range, reader);
  }

  @Override
  public void forEachOccurrence(
      String workspace, long cause, TimeRange range, Consumer<Occurrence> reader) {
    new OccurrenceTable(sql).forEach(workspace, cause, range, reader);
  }

  @Override
  public List<Occurrence> firstOccurrences(
      String workspace, long cause, TimeRange range, int limit) {
    return new OccurrenceTable(sql).first(workspace, cause, range, limit);
  }

  @Override
  public List<Occurrence> occurrences(String workspace, long cause, TimeRange range, int limit) {
    return new OccurrenceTable(sql).latest(workspace, cause, range, limit);
  }
}
