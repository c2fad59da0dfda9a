package dev.turnbook.reader.span;

/**
 * The forms in which ElevenLabs reports a voice call. A later constant replaces the earlier ones.
 */
public enum ElevenLabsForm {
  MONITORING("elevenlabs-monitoring"),
  /** ElevenLabs' OTLP export. It cuts tools' values at 4 KB, and has only some of the analysis. */
  EXPORT("elevenlabs"),
  TRANSCRIPT("elevenlabs-transcript");

  private final String source;

  ElevenLabsForm(String source) {
    this.source = source;
  }

  String source() {
    return source;
  }

  /** A forwarded tool span may say nothing of its form, and is then judged by its parent. */
  static ElevenLabsForm of(ReceivedSpan span) {
    Attributes resource = span.origin().resourceAttributes();
    String source = SpanMetadata.nameOrId(resource.get(Editions.SOURCE));
    if (TRANSCRIPT.source.equals(source)) {
      return TRANSCRIPT;
    }
    boolean live =
        MONITORING.source.equals(source)
            || span.name().startsWith("elevenlabs.turn.")
            || span.name().startsWith("elevenlabs.event.")
            || saysMonitoring(resource)
            || saysMonitoring(span.attributes());
    return live ? MONITORING : EXPORT;
  }

  private static boolean saysMonitoring(Attributes attributes) {
    return "monitoring".equals(SpanMetadata.nameOrId(attributes.get("elevenlabs.source")));
  }
}
