package dev.turnbook.query.readmodel.mongo;

import static com.mongodb.client.model.Updates.combine;
import static com.mongodb.client.model.Updates.inc;
import static com.mongodb.client.model.Updates.set;
import static com.mongodb.client.model.Updates.setOnInsert;

import com.google.common.primitives.Bytes;
import com.mongodb.client.ClientSession;
import com.mongodb.client.model.Filters;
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
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.bson.conversions.Bson;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** The read model's writes, within one transaction. */
final class MongoRowEditor extends MongoRows implements ReadModel.RowEditor {
  private final int totalsSlot;

  MongoRowEditor(Namespace database, ClientSession session, int totalsSlot) {
    super(database, session);
    this.totalsSlot = totalsSlot;
  }

  @Override
  public void saveHeader(ChatHeader header, @Nullable ChatHeader previous) {
    table(RowCollection.HEAD)
        .upsert(
            List.of(header.id()),
            combine(
                set("facets", header.facets()),
                set("startedAt", header.position().startedAtMicros()),
                set(Chunks.DATA, RowJson.write(header))));
  }

  @Override
  public void addTrace(String conversation, TraceRow trace) {
    table(RowCollection.TRACE).insert(List.of(conversation, trace.traceId()), RowJson.write(trace));
  }

  @Override
  public void removeTrace(String conversation, String traceId) {
    table(RowCollection.TRACE).remove(conversation, traceId);
  }

  @Override
  public void addTurn(String conversation, TurnKey key, byte[] stored) {
    table(RowCollection.TURN)
        .insert(List.of(conversation, key.startNanos(), key.traceId(), key.position()), stored);
  }

  @Override
  public void removeTurn(String conversation, TurnKey key) {
    table(RowCollection.TURN).remove(conversation, key.startNanos(), key.traceId(), key.position());
  }

  @Override
  public void savePages(String conversation, ChatDocument kind, int from, List<byte[]> pages) {
    table(RowCollection.DOCUMENT).removeWhere(Filters.gte("page", from), conversation, kind.name());
    for (int i = 0; i < pages.size(); i++) {
      table(RowCollection.DOCUMENT)
          .insertWhole(
              List.of(conversation, kind.name(), from + i), Compression.pack(pages.get(i)));
    }
  }

  @Override
  public void addPassage(String conversation, String name, int[] terms) {
    table(RowCollection.PASSAGE)
        .insert(List.of(conversation, name), "terms", Arrays.stream(terms).boxed().toList());
  }

  @Override
  public void removePassage(String conversation, String name) {
    table(RowCollection.PASSAGE).remove(conversation, name);
  }

  @Override
  public void removeContent(String conversation) {
    for (RowCollection table :
        List.of(
            RowCollection.PASSAGE,
            RowCollection.TRACE,
            RowCollection.TURN,
            RowCollection.DOCUMENT,
            RowCollection.TEST_CHAT)) {
      table(table).remove(conversation);
    }
  }

  @Override
  public void addToTotals(String workspace, WorkspaceTotals change) {
    table(RowCollection.TOTALS)
        .upsert(
            List.of(workspace, totalsSlot),
            combine(
                inc("conversations", change.conversations()),
                inc("turns", change.turns()),
                inc("spans", change.spans())));
  }

  @Override
  public void addTestChat(String workspace, String testId, String conversation, Instant markedAt) {
    table(RowCollection.TEST_CHAT)
        .upsert(List.of(conversation, workspace, testId), set("markedAt", markedAt.toEpochMilli()));
  }

  @Override
  public void removeTestChat(String workspace, String testId, String conversation) {
    table(RowCollection.TEST_CHAT).remove(conversation, workspace, testId);
  }

  @Override
  public void addHistory(HistoryRow row, boolean isImport) {
    Bson data = set(Chunks.DATA, RowJson.write(row));
    table(RowCollection.HISTORY)
        .upsert(
            List.of(row.conversation(), row.version()),
            isImport
                ? combine(
                    data,
                    set("workspace", row.workspace()),
                    set("type", row.type()),
                    set("actor", row.actor()),
                    set("order", row.order()))
                : data);
  }

  @Override
  public void saveSetAside(SetAside conversation) {
    table(RowCollection.SET_ASIDE)
        .upsert(List.of(conversation.id()), set(Chunks.DATA, RowJson.write(conversation)));
  }

  @Override
  public void removeSetAside(String conversation) {
    table(RowCollection.SET_ASIDE).remove(conversation);
  }

  @Override
  public void addBlock(LogBlock block) {
    table(RowCollection.LOG_BLOCK)
        .upsert(List.of(block.workspace(), block.number()), setOnInsert("number", block.number()));
  }

  @Override
  public void saveProgress(Partitions partitions, LogProgress progress) {
    table(RowCollection.PROGRESS)
        .updateAll(
            Filters.and(
                Filters.in("share", partitions.numbers()),
                Filters.lt("position", progress.position())),
            combine(set("position", progress.position()), set("event", progress.eventId())));
  }

  @Override
  public void saveFacts(String conversation, long slot, List<Fact> facts) {
    table(RowCollection.FACT).remove(conversation, slot);
    if (!facts.isEmpty()) {
      table(RowCollection.FACT).insert(List.of(conversation, slot), FactRows.pack(facts));
    }
  }

  @Override
  public Map<Key, byte[]> sums(Collection<Key> keys) {
    Map<Key, byte[]> found = new HashMap<>();
    keys.stream()
        .collect(Collectors.groupingBy(key -> Map.entry(key.workspace(), key.shelf())))
        .forEach(
            (shelf, ofShelf) ->
                table(RowCollection.SUMS)
                    .findWhere(
                        Filters.and(
                            Filters.in(
                                "slot",
                                ofShelf.stream().map(Key::slot).collect(Collectors.toSet())),
                            Filters.in(
                                "key",
                                ofShelf.stream().map(Key::keyHash).collect(Collectors.toSet()))),
                        shelf.getKey(),
                        shelf.getValue())
                    .forEach(
                        row ->
                            found.merge(
                                new Key(
                                    shelf.getKey(),
                                    shelf.getValue(),
                                    row.getLong("slot"),
                                    row.getLong("key")),
                                Chunks.data(row),
                                Bytes::concat)));
    found.keySet().retainAll(Set.copyOf(keys));
    return found;
  }

  @Override
  public void saveSum(Key key, byte @Nullable [] sums) {
    List<?> values = List.of(key.workspace(), key.shelf(), key.slot(), key.keyHash());
    table(RowCollection.SUMS).remove(values.toArray());
    if (sums != null) {
      table(RowCollection.SUMS).insert(values, sums);
    }
  }

  @Override
  public void addPendingSums(String workspace, byte[] sums) {
    table(RowCollection.PENDING_SUMS).insert(List.of(workspace, new ObjectId()), sums);
  }

  @Override
  public List<byte[]> takePendingSums(int limit) {
    Map<List<?>, byte[]> taken = new LinkedHashMap<>();
    try (var rows = table(RowCollection.PENDING_SUMS).find().batchSize(limit).cursor()) {
      while (rows.hasNext()) {
        var row = rows.next();
        if (taken.size() == limit && row.getInteger(Chunks.NUMBER) == 0) {
          break;
        }
        taken.merge(
            List.of(row.getString("workspace"), row.getObjectId("update")),
            Chunks.data(row),
            Bytes::concat);
      }
    }
    taken.keySet().forEach(key -> table(RowCollection.PENDING_SUMS).remove(key.toArray()));
    return List.copyOf(taken.values());
  }

  @Override
  public void addMoment(Moment moment) {
    table(RowCollection.MOMENT)
        .upsert(
            List.of(moment.term(), moment.atMillis(), moment.conversation()),
            setOnInsert("term", moment.term()));
  }

  @Override
  public void removeMoment(Moment moment) {
    table(RowCollection.MOMENT).remove(moment.term(), moment.atMillis(), moment.conversation());
  }

  @Override
  public void addOccurrence(String workspace, Occurrence occurrence) {
    new OccurrenceCollection(table(RowCollection.OCCURRENCE)).add(workspace, occurrence);
  }

  @Override
  public void removeOccurrence(String workspace, Occurrence occurrence) {
    new OccurrenceCollection(table(RowCollection.OCCURRENCE)).remove(workspace, occurrence);
  }
}
