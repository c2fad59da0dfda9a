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
import dev.turnbook.shared.identity.ExternalIds;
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

/** Sorts out the spans that cannot be kept and puts the rest, masked, in the inbox. */
@Component
record SpanAdmission(Inbox inbox, FullTraces fullTraces, Masking masking, MemoryBudget budget) {
  private static final long MAX_ORIGIN_MIB = 256;

  /** How many items were not kept, and why, in words. */
  record Rejected(long count, String message) {}

  /** {@code items} says how many of what the sender calls {@code noun} a span stands for. */
  Request begin(Caller caller, String noun, ToLongFunction<ReceivedSpan> items) {
    return new Request(caller, noun, items);
  }

  /** One request of a sender. Each slice of it commits alone, and sending it again is harmless. */
  final class Request {
    private final Map<String, Long> rejectedByCause = new LinkedHashMap<>();
    private final Caller caller;
    private final String noun;
    private final ToLongFunction<ReceivedSpan> items;
    private long originBytes;

    private Request(Caller caller, String noun, ToLongFunction<ReceivedSpan> items) {
      this.caller = caller;
      this.noun = noun;
      this.items = items;
    }

    /** Hands each slice of a body to the reader in protobuf, once there is room to parse it. */
    @SuppressWarnings("try") // The reservation is only held.
    void forSlices(
        OtlpEncoding encoding,
        ByteString body,
        Descriptor type,
        ToLongFunction<byte[]> footprint,
        Consumer<byte[]> reader) {
      try (var forProtobuf = budget.reserve(encoding == OtlpEncoding.JSON ? body.size() : 0)) {
        ExportSlices.forEach(
            encoding.toProtobuf(body, type),
            slice -> {
              long needed = footprint.applyAsLong(slice.request());
              if (needed > HeapFootprint.MAX - body.size() && slice.items().isPresent()) {
                reject("no room in the server's memory", slice.items().getAsInt());
                return;
              }
              try (var forParsing = budget.reserve(needed)) {
                reader.accept(slice.request());
              }
            });
      }
    }

    /** Takes the spans also as protobuf, where they came so. */
    void admit(List<ReceivedSpan> spans, byte @Nullable [] asSent) {
      requireModestOrigins(spans);
      Set<String> full = fullTraces.among(caller.workspace(), spans);
      List<ReceivedSpan> kept = new ArrayList<>();
      for (ReceivedSpan span : spans) {
        String cause = rejection(span, full);
        if (cause == null) {
          kept.add(span);
        } else {
          reject(cause, items.applyAsLong(span));
        }
      }
      Optional<Masker> masker = masking.of(caller.workspace());
      if (asSent != null && masker.isEmpty() && !kept.isEmpty() && kept.size() == spans.size()) {
        inbox.add(caller, asSent, kept);
        return;
      }
      for (List<ReceivedSpan> slice : Spans.inSlices(kept)) {
        ExportTraceServiceRequest request = Spans.toRequest(slice);
        byte[] masked = masker.map(rules -> rules.spans(request)).orElse(request).toByteArray();
        inbox.add(caller, masked, Spans.ofStored(masked));
      }
    }

    Optional<Rejected> rejected() {
      StringJoiner message = new StringJoiner("; ");
      rejectedByCause.forEach(
          (cause, count) ->
              message.add("%d %s%s had %s".formatted(count, noun, count == 1 ? "" : "s", cause)));
      return rejectedByCause.values().stream()
          .reduce(Long::sum)
          .map(count -> new Rejected(count, message.toString()));
    }

    private void reject(String cause, long count) {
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

  private static @Nullable String rejection(ReceivedSpan span, Set<String> fullTraces) {
    if (!span.hasValidIds()) {
      return "an invalid trace id or span id";
    }
    if (ChatNames.hasOverlongName(span) || TestMarks.hasOverlongMark(span)) {
      return "a chat id or test id longer than " + ExternalIds.MAX_LENGTH + " characters";
    }
    return !fullTraces.isEmpty()
            && fullTraces.contains(span.traceId())
            && !TraceLimit.mayBeRoot(span)
        ? TraceLimit.CAUSE
        : null;
  }
}
