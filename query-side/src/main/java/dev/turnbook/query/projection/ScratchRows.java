package dev.turnbook.query.projection;

import dev.turnbook.query.model.ChatEditor;
import dev.turnbook.query.model.Document;
import dev.turnbook.query.model.Head;
import dev.turnbook.query.model.TraceRow;
import dev.turnbook.reader.turn.Turn;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One chat's rows in memory, for a read of the past. Tests and terms are not kept. */
final class ScratchRows implements ChatEditor {
  private final Map<String, TraceEdits.Read> traces = new TreeMap<>();
  private final Map<Document, byte[]> documents = new EnumMap<>(Document.class);
  private @Nullable Head head;

  @Override
  public Optional<Head> head(String conversation) {
    return Optional.ofNullable(head);
  }

  @Override
  public Optional<TraceRow> trace(String conversation, String traceId) {
    return Optional.ofNullable(traces.get(traceId)).map(TraceEdits.Read::row);
  }

  @Override
  public List<TraceRow> traces(String conversation) {
    return traces.values().stream().map(TraceEdits.Read::row).toList();
  }

  @Override
  public List<Turn> turns(String conversation) {
    return traces.values().stream().flatMap(trace -> trace.turns().stream()).toList();
  }

  @Override
  public Optional<byte[]> document(String conversation, Document kind) {
    return Optional.ofNullable(documents.get(kind));
  }

  @Override
  public void saveHead(Head saved, @Nullable Head previous) {
    head = saved;
  }

  @Override
  public void addTrace(String conversation, TraceRow trace, List<Turn> turns) {
    traces.put(trace.traceId(), new TraceEdits.Read(trace, turns, List.of()));
  }

  @Override
  public void removeTrace(String conversation, String traceId) {
    traces.remove(traceId);
  }

  @Override
  public void saveDocument(String conversation, Document kind, byte[] json) {
    documents.put(kind, json);
  }

  @Override
  public void addPassage(String conversation, String name, int[] terms) {}

  @Override
  public void removePassage(String conversation, String name) {}

  @Override
  public void removePassages(String conversation) {}

  @Override
  public void removeContent(String conversation) {
    traces.clear();
    documents.clear();
  }

  @Override
  public void addTestChat(String workspace, String testId, String conversation, Instant markedAt) {}

  @Override
  public void removeTestChat(String workspace, String testId, String conversation) {}
}
