package dev.turnbook.shared.payload;

/** What a payload's bytes are. The names are stored. */
public enum PayloadKind {
  /** The chat's external id, as UTF-8. */
  CHAT_ID,
  /** A test's id, as UTF-8. */
  TEST_ID,
  /** Spans of one trace, as an OTLP export request in protobuf. */
  SPANS,
  /** What is kept of an expired trace, as JSON. */
  TRACE_TOTALS,
  /** A posted score, as JSON. */
  SCORE,
  /** A model's score, as JSON. It may quote its conversation. */
  VERDICT,
  /** A posted comment, as JSON. */
  COMMENT,
  /** An imported JSON array of messages. */
  MESSAGES,
  /** An imported JSON object. */
  METADATA,
  /** An imported system prompt, as a JSON string. */
  INSTRUCTIONS,
  /** Bytes that payloads of several conversations have in common. No event points to it. */
  COMMON_TEXT
}
