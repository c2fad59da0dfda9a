package dev.turnbook.command.provider.pull;

import dev.turnbook.command.ingest.merge.ErasedTraces;
import dev.turnbook.command.ingest.merge.TraceFragment;
import dev.turnbook.command.ingest.merge.TraceIndex;
import dev.turnbook.command.ingest.merge.TraceKey;
import dev.turnbook.command.storage.payload.PayloadStore;
import dev.turnbook.reader.span.Editions;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** What the write side knows of where a chat's traces came from. */
@Component
public record ChatTraces(
    JdbcClient sql, PayloadStore payloads, TraceIndex index, ErasedTraces erased) {

  public boolean hasAny(String workspace, String conversation) {
    return !sql.sql(
            "SELECT 1 FROM payload JOIN trace_part part ON part.workspace = ? AND part.trace_id = payload.trace_id AND payload_id = id WHERE conversation_id = ? AND NOT superseded LIMIT 1")
        .params(workspace, conversation)
        .query()
        .listOfRows()
        .isEmpty();
  }

  public boolean hasSentByOtlp(String workspace, String conversation) {
    return payloads.traceIds(conversation).stream()
        .anyMatch(
            id ->
                current(new TraceKey(workspace, id))
                    .anyMatch(
                        part -> part.conversation().equals(conversation) && isSentByOtlp(part)));
  }

  /**
   * Whether a pull for this chat must leave a trace alone. One trace can answer to two chats, and
   * pulling the second must neither take it from the first nor undo the first's erasure.
   */
  boolean isTaken(TraceKey trace, String conversation) {
    return erased.contains(trace)
        || current(trace)
            .anyMatch(part -> !part.conversation().equals(conversation) || isSentByOtlp(part));
  }

  private Stream<TraceFragment> current(TraceKey trace) {
    return index.fragments(trace).stream().filter(part -> !part.superseded());
  }

  private boolean isSentByOtlp(TraceFragment part) {
    return index.spans(List.of(part)).stream()
        .anyMatch(span -> span.origin().resourceAttributes().get(Editions.SOURCE) == null);
  }
}
