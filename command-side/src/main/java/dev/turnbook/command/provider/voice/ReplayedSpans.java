package dev.turnbook.command.provider.voice;

import com.google.protobuf.ByteString;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.shared.payload.Sha256;
import io.opentelemetry.proto.trace.v1.Span;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Knows the spans that ElevenLabs sends again after a reconnection, perhaps with fresh ids, and
 * gives them the ids that they had at first.
 */
final class ReplayedSpans {
  private final Map<String, Ids> earlier = new HashMap<>();
  private final Map<String, Ids> current = new HashMap<>();
  private final Map<ByteString, ByteString> firstIds = new HashMap<>();

  private record Ids(ByteString own, ByteString parent) {}

  void reconnected() {
    earlier.putAll(current);
    current.clear();
    firstIds.clear();
  }

  List<ReceivedSpan> withFirstIds(List<ReceivedSpan> spans) {
    for (ReceivedSpan span : spans) {
      Ids first = earlier.get(identity(span));
      if (first != null) {
        firstIds.put(span.otlp().getSpanId(), first.own);
      }
    }
    return spans.stream().map(this::withFirstIds).toList();
  }

  private ReceivedSpan withFirstIds(ReceivedSpan span) {
    Span sent = span.otlp();
    String identity = identity(span);
    Ids ids = earlier.get(identity);
    if (ids == null) {
      ids =
          new Ids(
              sent.getSpanId(),
              firstIds.getOrDefault(sent.getParentSpanId(), sent.getParentSpanId()));
      current.putIfAbsent(identity, ids);
    }
    return new ReceivedSpan(
        span.origin(), sent.toBuilder().setSpanId(ids.own).setParentSpanId(ids.parent).build());
  }

  /** The root and the turns have names of their own; events are told apart by time and content. */
  private static String identity(ReceivedSpan span) {
    Span.Builder identity = Span.newBuilder().setName(span.name());
    if (span.parentId() != null && !span.name().startsWith("elevenlabs.turn.")) {
      identity
          .setStartTimeUnixNano(span.otlp().getStartTimeUnixNano())
          .addAllAttributes(span.otlp().getAttributesList());
    }
    return Sha256.hex(identity.build().toByteArray());
  }
}
