package dev.turnbook.command.privacy.masking;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;

/** Masks the content of one request. Equal text gets equal masks, wherever it stands. */
public final class Masker {
  private final TextMasker textMasker;

  Masker(TextMasker textMasker) {
    this.textMasker = textMasker;
  }

  public ExportTraceServiceRequest spans(ExportTraceServiceRequest request) {
    return (ExportTraceServiceRequest) new OtlpMasker(textMasker).message(request);
  }

  /** An import's messages or instructions, as JSON. */
  public byte[] messages(byte[] json) {
    return json(json, ValueKey.NONE);
  }

  /** An import's metadata, as JSON. */
  public byte[] metadata(byte[] json) {
    return json(json, ValueKey.attribute("metadata"));
  }

  /** A text as it would be stored. A filter needs this to find a masked value. */
  public String text(String text) {
    return textMasker.value(text, ValueKey.NONE, 0);
  }

  private byte[] json(byte[] json, ValueKey valueKey) {
    return new JsonMasker(textMasker, new String(json, UTF_8), 0).mask(valueKey).getBytes(UTF_8);
  }
}
