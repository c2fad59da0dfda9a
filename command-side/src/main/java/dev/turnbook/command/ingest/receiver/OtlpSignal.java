package dev.turnbook.command.ingest.receiver;

import dev.turnbook.reader.span.ReceivedSpan;

/** A kind of OTLP export. Log records travel on as the events of a carrier span. */
enum OtlpSignal {
  TRACES("span", "turnbook.spans"),
  LOGS("GenAI log record", "turnbook.log.records");

  private final String noun;
  private final String meterPrefix;

  OtlpSignal(String noun, String meterPrefix) {
    this.noun = noun;
    this.meterPrefix = meterPrefix;
  }

  /** What the sender calls one item of such an export. */
  String noun() {
    return noun;
  }

  String meterPrefix() {
    return meterPrefix;
  }

  /** How many of the sender's items a span stands for. */
  long itemsIn(ReceivedSpan span) {
    return this == LOGS ? span.otlp().getEventsCount() : 1;
  }
}
