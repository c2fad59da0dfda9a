package dev.turnbook.query.readmodel.mongo;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.expr;
import static com.mongodb.client.model.Filters.gt;
import static com.mongodb.client.model.Filters.gte;
import static com.mongodb.client.model.Filters.in;
import static com.mongodb.client.model.Filters.lt;

import com.mongodb.client.ClientSession;
import com.mongodb.client.FindIterable;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.Sorts;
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
import dev.turnbook.query.readmodel.WorkspaceTotals;
import dev.turnbook.shared.failure.SetAside;
import dev.turnbook.shared.payload.Compression;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.bson.conversions.Bson;

/** The read model's queries, within one transaction. */
class MongoRows implements ReadModel.Rows {
  private static final int ROWS_PER_FETCH = 1000;

  private final Map<RowCollection, CollectionWrites> batches = new EnumMap<>(RowCollection.class);
  private final Namespace database;
  private final ClientSession session;

  MongoRows(Namespace database, ClientSession session) {
    this.database = database;
    this.session = session;
  }

  @Override
  public Optional<ChatHeader> header(String conversation) {
    return Optional.ofNullable(table(RowCollection.HEAD).find(conversation).first())
        .map(row -> RowJson.read(Chunks.data(row), ChatHeader.class));
  }

  @Override
  public List<ChatHeader> headers(ChatHeaderQuery query) {
    List<ChatHeader> page = new ArrayList<>();
    listed(query, Chunks.DATA, row -> page.add(RowJson.read(Chunks.data(row), ChatHeader.class)));
    return page;
  }

  @Override
  public void forEachId(ChatHeaderQuery query, Consumer<String> reader) {
    listed(query, "conversation", row -> reader.accept(row.getString("conversation")));
  }

  @Override
  public List<ChatHeader> headersOf(Collection<String> conversations) {
    return records(
        ChatHeader.class,
        table(RowCollection.HEAD)
            .search(in("conversation", conversations))
            .projection(Projections.include(Chunks.DATA)));
  }

  @Override
  public List<String> chatsWithTerm(int term, int limit) {
    return chatsOf(
        table(RowCollection.PASSAGE)
            .search(eq("terms", term))
            .hint(RowCollection.TERM_INDEX)
            .limit(limit));
  }

  @Override
  public Set<String> chatsWithTermAmong(int term, Collection<String> conversations) {
    return Set.copyOf(
        chatsOf(
            table(RowCollection.PASSAGE)
                .search(and(in("conversation", conversations), eq("terms", term)))
                .hint(RowCollection.PASSAGE.keyIndex())));
  }

  @Override
  public Set<String> passagesWithTerm(String conversation, int term) {
    return table(RowCollection.PASSAGE)
        .search(and(eq("conversation", conversation), eq("terms", term)))
        .hint(RowCollection.PASSAGE.keyIndex())
        .projection(Projections.include("name"))
        .map(row -> row.getString("name"))
        .into(new HashSet<>());
  }

  @Override
  public Optional<TraceRow> trace(String conversation, String traceId) {
    return Chunks.join(table(RowCollection.TRACE).find(conversation, traceId), json(TraceRow.class))
        .stream()
        .findFirst();
  }

  @Override
  public List<TraceRow> traces(String conversation) {
    return Chunks.join(table(RowCollection.TRACE).find(conversation), json(TraceRow.class));
  }

  @Override
  public List<byte[]> storedTurns(String conversation) {
    return Chunks.join(table(RowCollection.TURN).find(conversation), Function.identity());
  }

  @Override
  public List<TurnKey> turnKeys(String conversation) {
    return TurnRange.keys(table(RowCollection.TURN), conversation);
  }

  @Override
  public List<KeyedTurn> turnsFrom(String conversation, TurnKey key, int limit) {
    return TurnRange.from(table(RowCollection.TURN), conversation, key, limit);
  }

  @Override
  public List<KeyedTurn> turnsBefore(String conversation, TurnKey key, int limit) {
    return TurnRange.before(table(RowCollection.TURN), conversation, key, limit);
  }

  @Override
  public List<byte[]> pages(String conversation, ChatDocument kind, int from, int to) {
    return table(RowCollection.DOCUMENT)
        .findWhere(and(gte("page", from), lt("page", to)), conversation, kind.name())
        .map(row -> Compression.unpack(Chunks.data(row)))
        .into(new ArrayList<>());
  }

  @Override
  public WorkspaceTotals totals(String workspace) {
    return table(RowCollection.TOTALS)
        .find(workspace)
        .map(
            row ->
                new WorkspaceTotals(
                    row.getLong("conversations"), row.getLong("turns"), row.getLong("spans")))
        .into(new ArrayList<>())
        .stream()
        .reduce(WorkspaceTotals.ZERO, WorkspaceTotals::plus);
  }

  /** Counted here, since MongoDB would group and sort all of the workspace's tests for a page. */
  @Override
  public List<TestRow> tests(String workspace, String afterId, int limit) {
    Map<String, TestRow> tests = new LinkedHashMap<>();
    try (var chats = testChatRows(and(eq("workspace", workspace), gt("test", afterId))).cursor()) {
      while (chats.hasNext()) {
        var chat = chats.next();
        String id = chat.getString("test");
        if (tests.size() == limit && !tests.containsKey(id)) {
          break;
        }
        tests.merge(
            id, new TestRow(id, 1, Instant.ofEpochMilli(chat.getLong("markedAt"))), MongoRows::sum);
      }
    }
    return List.copyOf(tests.values());
  }

  @Override
  public List<String> testChats(String workspace, String testId) {
    return testChatRows(and(eq("workspace", workspace), eq("test", testId)))
        .map(row -> row.getString("conversation"))
        .into(new ArrayList<>());
  }

  @Override
  public List<HistoryRow> history(String conversation, long afterVersion, int limit) {
    return records(
        HistoryRow.class,
        table(RowCollection.HISTORY)
            .search(and(eq("conversation", conversation), gt("version", afterVersion)))
            .sort(RowCollection.HISTORY.keyIndex())
            .limit(limit));
  }

  @Override
  public List<HistoryRow> imports(ImportQuery query) {
    Bson range =
        and(
            eq("workspace", query.workspace()),
            eq("type", query.type()),
            gte("order", query.from()),
            lt("order", query.before()));
    return records(
        HistoryRow.class,
        table(RowCollection.HISTORY)
            .search(query.actor() == null ? range : and(range, eq("actor", query.actor())))
            .hint(query.actor() == null ? RowCollection.IMPORT_INDEX : RowCollection.ACTOR_INDEX)
            .sort(Sorts.descending("order"))
            .limit(query.limit()));
  }

  @Override
  public List<String> chats(String afterId, int limit) {
    return chatsOf(
        table(RowCollection.HEAD)
            .search(gt("conversation", afterId))
            .sort(RowCollection.HEAD.keyIndex())
            .limit(limit));
  }

  @Override
  public List<SetAside> setAside() {
    return records(SetAside.class, table(RowCollection.SET_ASIDE).find());
  }

  @Override
  public long progress(Partitions partitions) {
    List<Long> positions =
        table(RowCollection.PROGRESS)
            .search(in("share", partitions.numbers()))
            .map(row -> row.getLong("position"))
            .into(new ArrayList<>());
    return positions.isEmpty() || positions.size() < partitions.numbers().size()
        ? 0
        : Collections.min(positions);
  }

  @Override
  public LogProgress furthest() {
    return table(RowCollection.PROGRESS).find().into(new ArrayList<>()).stream()
        .filter(row -> row.containsKey("event"))
        .map(row -> new LogProgress(row.getLong("position"), row.getString("event")))
        .max(Comparator.comparingLong(LogProgress::position))
        .orElse(LogProgress.NONE);
  }

  @Override
  public Optional<LogBlock> blockFrom(LogBlock block) {
    return Optional.ofNullable(
            table(RowCollection.LOG_BLOCK)
                .findWhere(gte("number", block.number()), block.workspace())
                .first())
        .map(row -> new LogBlock(block.workspace(), row.getLong("number")));
  }

  final CollectionWrites table(RowCollection table) {
    return batches.computeIfAbsent(table, key -> new CollectionWrites(key, database, session));
  }

  final void flush() {
    batches.values().forEach(CollectionWrites::flush);
  }

  /**
   * Two ranges of the index, so that a page costs the same however many headers have the same
   * start.
   */
  private void listed(ChatHeaderQuery query, String field, Consumer<org.bson.Document> reader) {
    long start = query.before().startedAtMicros();
    List<Bson> ranges = new ArrayList<>();
    if (start >= query.fromMicros() && !query.before().id().isEmpty()) {
      ranges.add(and(eq("startedAt", start), lt("conversation", query.before().id())));
    }
    ranges.add(and(gte("startedAt", query.fromMicros()), lt("startedAt", start)));
    int left = query.limit();
    for (int i = 0; i < ranges.size() && left > 0; i++) {
      for (var row :
          table(RowCollection.HEAD)
              .search(and(hasAll(query.facets()), ranges.get(i)))
              .hint(RowCollection.LIST_INDEX)
              .sort(Sorts.descending("startedAt", "conversation"))
              .projection(Projections.fields(Projections.include(field), Projections.excludeId()))
              .batchSize(ROWS_PER_FETCH)
              .limit(left)) {
        reader.accept(row);
        left--;
      }
    }
  }

  @Override
  public List<Fact> facts(String conversation) {
    return facts(table(RowCollection.FACT).find(conversation));
  }

  @Override
  public List<Fact> factsInSlot(String conversation, long slot) {
    return facts(table(RowCollection.FACT).find(conversation, slot));
  }

  @Override
  public void forEachSum(
      String workspace, int shelf, long fromSlot, long toSlot, Consumer<byte[]> reader) {
    Chunks.forEachFromEnd(
        table(RowCollection.SUMS)
            .findWhere(
                and(Filters.gte("slot", fromSlot), Filters.lt("slot", toSlot)), workspace, shelf)
            .sort(RowCollection.SUMS.reverseKeyIndex())
            .batchSize(ROWS_PER_FETCH),
        reader);
  }

  @Override
  public List<byte[]> pendingSums(String workspace) {
    return Chunks.join(table(RowCollection.PENDING_SUMS).find(workspace), Function.identity());
  }

  @Override
  public List<Moment> moments(long term, TimeRange range, boolean latestFirst, int limit) {
    RowCollection moments = RowCollection.MOMENT;
    return table(moments)
        .findWhere(
            and(Filters.gte("at", range.fromMillis()), Filters.lt("at", range.toMillis())), term)
        .sort(latestFirst ? moments.reverseKeyIndex() : moments.keyIndex())
        .limit(limit)
        .map(row -> new Moment(term, row.getLong("at"), row.getString("chat")))
        .into(new ArrayList<>());
  }

  private static List<Fact> facts(Iterable<org.bson.Document> rows) {
    return Chunks.join(rows, FactRows::unpack).stream().flatMap(List::stream).toList();
  }

  /** No index serves an expression, which leaves the planner only the first facet to go by. */
  private static Bson hasAll(List<String> facets) {
    Bson first = eq("facets", facets.get(0));
    var all = new org.bson.Document("$literal", facets);
    return facets.size() == 1
        ? first
        : and(first, expr(new org.bson.Document("$setIsSubset", List.of(all, "$facets"))));
  }

  private FindIterable<org.bson.Document> testChatRows(Bson filter) {
    return table(RowCollection.TEST_CHAT)
        .search(filter)
        .sort(RowCollection.TEST_INDEX)
        .projection(
            Projections.fields(
                Projections.include("test", "conversation", "markedAt"), Projections.excludeId()))
        .batchSize(ROWS_PER_FETCH);
  }

  private static List<String> chatsOf(FindIterable<org.bson.Document> rows) {
    return rows.projection(Projections.include("conversation"))
        .map(row -> row.getString("conversation"))
        .into(new ArrayList<>());
  }

  private static <T> List<T> records(Class<T> type, FindIterable<org.bson.Document> rows) {
    return rows.map(row -> RowJson.read(Chunks.data(row), type)).into(new ArrayList<>());
  }

  private static TestRow sum(TestRow one, TestRow other) {
    return new TestRow(
        one.id(),
        one.chats() + other.chats(),
        Collections.min(List.of(one.markedAt(), other.markedAt())));
  }

  private static <T> Function<byte[], T> json(Class<T> type) {
    return bytes -> RowJson.read(bytes, type);
  }

  @Override
  public void forEachOccurrence(String workspace, TimeRange range, Consumer<Occurrence> reader) {
    new OccurrenceCollection(table(RowCollection.OCCURRENCE)).forEach(workspace, range, reader);
  }

  @Override
  public void forEachOccurrence(
      String workspace, long cause, TimeRange range, Consumer<Occurrence> reader) {
    new OccurrenceCollection(table(RowCollection.OCCURRENCE))
        .forEach(workspace, cause, range, reader);
  }

  @Override
  public List<Occurrence> firstOccurrences(
      String workspace, long cause, TimeRange range, int limit) {
    return new OccurrenceCollection(table(RowCollection.OCCURRENCE))
        .first(workspace, cause, range, limit);
  }

  @Override
  public List<Occurrence> occurrences(String workspace, long cause, TimeRange range, int limit) {
    return new OccurrenceCollection(table(RowCollection.OCCURRENCE))
        .latest(workspace, cause, range, limit);
  }
}
