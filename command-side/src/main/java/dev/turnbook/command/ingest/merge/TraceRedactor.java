package dev.turnbook.command.ingest.merge;

import dev.turnbook.command.conversation.ConversationCommand;
import dev.turnbook.command.conversation.Conversations;
import dev.turnbook.command.storage.payload.PayloadStore;
import dev.turnbook.reader.otlp.OtlpProtobuf;
import dev.turnbook.shared.event.ConversationEvent.PayloadsRedacted;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.payload.PayloadKind;
import dev.turnbook.shared.payload.PayloadRef;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Deletes payloads of traces, and tells their conversations. Call it with the trace locked. */
@Component
public record TraceRedactor(TraceIndex index, PayloadStore payloads, Conversations conversations) {

  /** Rewrites each of the parts whose request the edit changes. An empty request is not kept. */
  public void edit(
      Caller caller,
      TraceKey trace,
      Predicate<TraceFragment> chosen,
      PayloadsRedacted.Reason reason,
      UnaryOperator<ExportTraceServiceRequest> edit) {
    List<TraceFragment> parts = index.parts(trace);
    Map<String, Boolean> hasWords = new HashMap<>();
    parts.stream()
        .filter(part -> !part.superseded())
        .forEach(part -> hasWords.put(part.conversation(), part.hasWords()));
    for (TraceFragment part : parts) {
      if (chosen.test(part)) {
        var stored =
            OtlpProtobuf.readStored(index.readable(part), ExportTraceServiceRequest.parser());
        var edited = edit.apply(stored);
        if (!edited.equals(stored)) {
          replace(
              caller,
              trace,
              List.of(part),
              reason,
              PayloadKind.SPANS,
              edited.getResourceSpansCount() == 0 ? null : edited.toByteArray(),
              hasWords.getOrDefault(part.conversation(), false));
        }
      }
    }
  }

  /** Deletes parts of one conversation. A replacement takes the place of the last. */
  public void replace(
      Caller caller,
      TraceKey trace,
      List<TraceFragment> parts,
      PayloadsRedacted.Reason reason,
      PayloadKind kind,
      byte @Nullable [] bytes,
      boolean hasWords) {
    TraceFragment last = parts.get(parts.size() - 1);
    PayloadRef replacement =
        bytes == null
            ? null
            : payloads.add(trace.workspace(), last.conversation(), kind, trace.traceId(), bytes);
    if (replacement != null) {
      index.replace(trace, last.payload(), replacement.id(), hasWords);
    }
    List<Long> ids = parts.stream().map(TraceFragment::payload).toList();
    ids.forEach(id -> index.remove(trace, id));
    payloads.delete(ids);
    conversations.send(
        caller,
        last.conversation(),
        envelope ->
            new ConversationCommand.RedactPayloads(
                envelope, reason, ids, trace.traceId(), replacement));
  }
}
