package dev.turnbook.query.readmodel.mongo;

import static com.mongodb.client.model.Updates.combine;
import static com.mongodb.client.model.Updates.inc;
import static com.mongodb.client.model.Updates.set;
import static com.mongodb.client.model.Updates.setOnInsert;

import com.mongodb.client.ClientSession;
import com.mongodb.client.model.Filters;
import dev.turnbook.query.readmodel.ChatDocument;
import dev.turnbook.query.readmodel.ChatHeader;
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
import java.util.List;
import org.bson.conversions.Bson;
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
}
