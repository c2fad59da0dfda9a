package dev.turnbook.command.ingest.receiver;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.Descriptor;
import dev.turnbook.command.http.body.MemoryBudget;
import dev.turnbook.command.ingest.inbox.Inbox;
import dev.turnbook.command.ingest.merge.FullTraces;
import dev.turnbook.command.ingest.merge.TraceLimit;
import dev.turnbook.command.privacy.masking.Masker;
import dev.turnbook.command.privacy.masking.Masking;
import dev.turnbook.reader.naming.ChatNames;
import dev.turnbook.reader.naming.TestMarks;
import dev.turnbook.reader.otlp.ExportSlices;
import dev.turnbook.reader.otlp.HeapFootprint;
import dev.turnbook.reader.otlp.OtlpEncoding;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Caller;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Rejects the spans that cannot be kept, masks the rest, and puts them in the {@link Inbox}. */
@Component
record SpanAdmission(
    Inbox inbox,
    FullTraces fullTraces,
    Masking masking,
    MemoryBudget budget,
    AdmissionMeters meters) {
  private static final long MAX_ORIGIN_MIB = 256;

  /** How many items were not kept, and why, in words. */
  record Rejected(long count, String message) {}

  Request begin(Caller caller, OtlpSignal signal) {
    return new Request(caller, signal);
  }

  /** One request of a sender. Each slice of it commits alone, and sending it again is harmless. */
  final class Request {
    private final Map<Rejection, Long> rejectedByCause = new LinkedHashMap<>();
    private final Caller caller;
    private final OtlpSignal signal;
    private long originBytes;

    private Request(Caller caller, OtlpSignal signal) {
      this.caller = caller;
      this.signal = signal;
    }

    /** Cuts a body into slices of protobuf, and passes each on once there is memory to parse it. */
    @SuppressWarnings("try") // The reservation is only held.
    void forSlices(
        OtlpEncoding encoding,
        ByteString body,
        Descriptor type,
        ToLongFunction<byte[]> footprint,
        Consumer<byte[]> parser) {
      try (var forProtobuf = budget.reserve(encoding == OtlpEncoding.JSON ? body.size() : 0)) {
        ExportSlices.forEach(
            encoding.toProtobuf(body, type),
            slice -> {
              long needed = footprint.applyAsLong(slice.request());
              if (needed > HeapFootprint.MAX - body.size() && slice.items().isPresent()) {
                reject(Rejection.MEMORY, slice.items().getAsInt());
                return;
              }
              try (var forParsing = budget.reserve(needed)) {
                parser.accept(slice.request());
              }
            });
      }
    }

    /** {@code asSent} is the protobuf of exactly these spans, which saves encoding them again. */
    void admit(List<ReceivedSpan> spans, byte @Nullable [] asSent) {
      requireModestOrigins(spans);
      Set<String> full = fullTraces.among(caller.workspace(), spans);
      List<ReceivedSpan> kept = new ArrayList<>();
      for (ReceivedSpan span : spans) {
        Rejection cause = rejection(span, full);
        if (cause == null) {
          kept.add(span);
        } else {
          reject(cause, signal.itemsIn(span));
        }
      }
      Optional<Masker> masker = masking.of(caller.workspace());
      if (asSent != null && masker.isEmpty() && !kept.isEmpty() && kept.size() == spans.size()) {
        store(asSent, kept);
        return;
      }
      for (List<ReceivedSpan> slice : Spans.inSlices(kept)) {
        ExportTraceServiceRequest request = Spans.toRequest(slice);
        byte[] masked = masker.map(rules -> rules.spans(request)).orElse(request).toByteArray();
        store(masked, Spans.ofStored(masked));
      }
    }

    Optional<Rejected> rejected() {
      StringJoiner message = new StringJoiner("; ");
      rejectedByCause.forEach(
          (cause, count) ->
              message.add(
                  "%d %s%s had %s"
                      .formatted(count, signal.noun(), count == 1 ? "" : "s", cause.words())));
      return rejectedByCause.values().stream()
          .reduce(Long::sum)
          .map(count -> new Rejected(count, message.toString()));
    }

    private void store(byte[] request, List<ReceivedSpan> spans) {
      inbox.add(caller, request, spans);
      meters.countAccepted(signal, spans.stream().mapToLong(signal::itemsIn).sum());
    }

    private void reject(Rejection cause, long count) {
      meters.countRejected(signal, cause, count);
      rejectedByCause.merge(cause, count, Long::sum);
    }

    /**
     * A resource is sent once and stored with every trace, so a small request could fill a disk.
     */
    private void requireModestOrigins(List<ReceivedSpan> spans) {
      for (ReceivedSpan span : spans) {
        originBytes += span.origin().size();
      }
      if (originBytes > MAX_ORIGIN_MIB << 20) {
        throw new Refusal(
            Refusal.Reason.TOO_LARGE,
            "The resources and scopes, counted once for each of their spans, are larger than the limit of %d MiB; send smaller batches"
                .formatted(MAX_ORIGIN_MIB));
      }
    }
  }

  private static @Nullable Rejection rejection(ReceivedSpan span, Set<String> fullTraces) {
    if (!span.hasValidIds()) {
      return Rejection.INVALID_ID;
    }
    if (ChatNames.hasOverlongName(span) || TestMarks.hasOverlongMark(span)) {
      return Rejection.OVERLONG_ID;
    }
    return !fullTraces.isEmpty()
            && fullTraces.contains(span.traceId())
            && !TraceLimit.mayBeRoot(span)
        ? Rejection.TRACE_LIMIT
        : null;
  }
}
