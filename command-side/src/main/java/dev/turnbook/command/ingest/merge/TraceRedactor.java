package dev.turnbook.command.ingest.merge;

import dev.turnbook.command.conversation.ConversationCommand;
import dev.turnbook.command.conversation.ConversationGateway;
import dev.turnbook.command.conversation.VerdictExpiry;
import dev.turnbook.command.storage.payload.DerivedContents;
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
public record TraceRedactor(
    TraceIndex index,
    PayloadStore payloads,
    DerivedContents derived,
    VerdictExpiry verdicts,
    ConversationGateway conversations) {

  /**
   * Rewrites each of the fragments whose request the edit changes. An empty request is not kept.
   */
  public void edit(
      Caller caller,
      TraceKey trace,
      Predicate<TraceFragment> chosen,
      PayloadsRedacted.Reason reason,
      UnaryOperator<ExportTraceServiceRequest> edit) {
    List<TraceFragment> fragments = index.fragments(trace);
    Map<String, Boolean> hasWords = new HashMap<>();
    fragments.stream()
        .filter(fragment -> !fragment.superseded())
        .forEach(fragment -> hasWords.put(fragment.conversation(), fragment.hasWords()));
    for (TraceFragment fragment : fragments) {
      if (chosen.test(fragment)) {
        var stored =
            OtlpProtobuf.readStored(index.readable(fragment), ExportTraceServiceRequest.parser());
        var edited = edit.apply(stored);
        if (!edited.equals(stored)) {
          replace(
              caller,
              trace,
              List.of(fragment),
              reason,
              PayloadKind.SPANS,
              edited.getResourceSpansCount() == 0 ? null : edited.toByteArray(),
              hasWords.getOrDefault(fragment.conversation(), false));
        }
      }
    }
  }

  /** Deletes fragments of one conversation. A replacement takes the place of the last. */
  public void replace(
      Caller caller,
      TraceKey trace,
      List<TraceFragment> fragments,
      PayloadsRedacted.Reason reason,
      PayloadKind kind,
      byte @Nullable [] bytes,
      boolean hasWords) {
    TraceFragment last = fragments.get(fragments.size() - 1);
    PayloadRef replacement =
        bytes == null
            ? null
            : payloads.add(trace.workspace(), last.conversation(), kind, trace.traceId(), bytes);
    if (replacement != null) {
      index.replace(trace, last.payload(), replacement.id(), hasWords);
    }
    List<Long> ids = fragments.stream().map(TraceFragment::payload).toList();
    ids.forEach(id -> index.remove(trace, id));
    payloads.delete(ids);
    derived.delete(last.conversation());
    conversations.send(
        caller,
        last.conversation(),
        envelope ->
            new ConversationCommand.RedactPayloads(
                envelope, reason, ids, trace.traceId(), replacement));
    verdicts.expire(caller, last.conversation());
  }
}
