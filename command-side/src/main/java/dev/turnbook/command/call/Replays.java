package dev.turnbook.command.call;

/**
 * Knows the spans that ElevenLabs sends again after a reconnection, perhaps with fresh ids, and gives
 * them the ids that they had at first.
 */
final class Replays {
  private final Map<String, ByteString> earlier = new HashMap<>();
  private final Map<String, ByteString> current = new HashMap<>();
  private final Map<ByteString, ByteString> firstIds = new HashMap<>();

  void reconnected() {
    earlier.putAll(current);
    current.clear();
    firstIds.clear();
  }

  List<ReceivedSpan> withFirstIds(List<ReceivedSpan> spans) {
    for (ReceivedSpan span : spans) {
      String identity = identity(span);
      ByteString first = earlier.get(identity);
      if (first == null) {
        current.putIfAbsent(identity, span.otlp().getSpanId());
      } else {
        firstIds.put(span.otlp().getSpanId(), first);
      }
    }
    return spans.stream().map(span -> ElevenLabsSpans.renamed(span, firstIds)).toList();
  }

  /** The root and the turns have names of their own; events are told apart by time and content. */
  private static String identity(ReceivedSpan span) {
    Span.Builder identity = Span.newBuilder().setName(span.name());
    if (span.parentId() != null && !span.name().startsWith("elevenlabs.turn.")) {
      identity.setStartTimeUnixNano(span.otlp().getStartTimeUnixNano()).addAllAttributes(span.otlp().getAttributesList());
    }
    return Sha256.hex(identity.build().toByteArray());
  }
}
