package dev.turnbook.command.privacy.masking;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;

/** Masks the content of one request. Equal text gets equal masks, wherever it stands. */
public final class Masker {
  private final TextMasker texts;

  Masker(TextMasker texts) {
    this.texts = texts;
  }

  public ExportTraceServiceRequest spans(ExportTraceServiceRequest request) {
    return (ExportTraceServiceRequest) new OtlpMasker(texts).message(request);
  }

  /** An import's messages or instructions, as JSON. */
  public byte[] messages(byte[] json) {
    return json(json, ValueKey.NOWHERE);
  }

  /** An import's metadata, as JSON. */
  public byte[] metadata(byte[] json) {
    return json(json, ValueKey.attribute("metadata"));
  }

  /** A text as it would be stored. A filter needs this to find a masked value. */
  public String text(String text) {
    return texts.value(text, ValueKey.NOWHERE, 0);
  }

  private byte[] json(byte[] json, ValueKey place) {
    return new JsonMasker(texts, new String(json, UTF_8), 0).mask(place).getBytes(UTF_8);
  }
}
