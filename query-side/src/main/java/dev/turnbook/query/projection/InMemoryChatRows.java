package dev.turnbook.query.projection;

import dev.turnbook.query.figures.facts.Fact;
import dev.turnbook.query.readmodel.ChatDocument;
import dev.turnbook.query.readmodel.ChatEditor;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.KeyedTurn;
import dev.turnbook.query.readmodel.TraceRow;
import dev.turnbook.query.readmodel.TurnKey;
import dev.turnbook.query.readmodel.TurnRows;
import java.time.Instant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One chat's rows in memory, for a read of the past. Tests and terms are not kept. */
final class InMemoryChatRows implements ChatEditor {
  private final Map<String, TraceRow> traces = new HashMap<>();
  private final NavigableMap<TurnKey, KeyedTurn> turns = new TreeMap<>();
  private final Map<ChatDocument, List<byte[]>> documents = new EnumMap<>(ChatDocument.class);
  private final NavigableMap<Long, List<Fact>> facts = new TreeMap<>();
  private @Nullable ChatHeader header;

  @Override
  public Optional<ChatHeader> header(String conversation) {
    return Optional.ofNullable(header);
  }

  @Override
  public Optional<TraceRow> trace(String conversation, String traceId) {
    return Optional.ofNullable(traces.get(traceId));
  }

  @Override
  public List<TraceRow> traces(String conversation) {
    return List.copyOf(traces.values());
  }

  @Override
  public List<TurnKey> turnKeys(String conversation) {
    return List.copyOf(turns.keySet());
  }

  @Override
  public List<KeyedTurn> turnsFrom(String conversation, TurnKey key, int limit) {
    return turns.tailMap(key, true).values().stream().limit(limit).toList();
  }

  @Override
  public List<KeyedTurn> turnsBefore(String conversation, TurnKey key, int limit) {
    return turns.headMap(key, false).descendingMap().values().stream().limit(limit).toList();
  }

  @Override
  public List<byte[]> pages(String conversation, ChatDocument kind, int from, int to) {
    return documents.getOrDefault(kind, List.of()).stream().limit(to).skip(from).toList();
  }

  @Override
  public void saveHeader(ChatHeader saved, @Nullable ChatHeader previous) {
    header = saved;
  }

  @Override
  public void addTrace(String conversation, TraceRow trace) {
    traces.put(trace.traceId(), trace);
  }

  @Override
  public void addTurn(String conversation, TurnKey key, byte[] stored) {
    turns.put(key, TurnRows.read(key, stored));
  }

  @Override
  public void removeTurn(String conversation, TurnKey key) {
    turns.remove(key);
  }

  @Override
  public void removeTrace(String conversation, String traceId) {
    traces.remove(traceId);
  }

  @Override
  public void savePages(String conversation, ChatDocument kind, int from, List<byte[]> pages) {
    documents.put(
        kind, Stream.concat(pages(conversation, kind, 0, from).stream(), pages.stream()).toList());
  }

  @Override
  public void addPassage(String conversation, String name, int[] terms) {}

  @Override
  public void removePassage(String conversation, String name) {}

  @Override
  public void removeContent(String conversation) {
    traces.clear();
    turns.clear();
    documents.clear();
  }

  @Override
  public void addTestChat(String workspace, String testId, String conversation, Instant markedAt) {}

  @Override
  public void removeTestChat(String workspace, String testId, String conversation) {}

  @Override
  public List<Fact> facts(String conversation) {
    return facts.values().stream().flatMap(List::stream).toList();
  }

  @Override
  public List<Fact> factsInSlot(String conversation, long slot) {
    return facts.getOrDefault(slot, List.of());
  }

  @Override
  public void saveFacts(String conversation, long slot, List<Fact> inSlot) {
    facts.put(slot, inSlot);
  }
}
