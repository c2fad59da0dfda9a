package dev.turnbook.command.ingest.receiver;

import dev.turnbook.command.ingest.merge.TraceLimit;
import dev.turnbook.shared.identity.ExternalIds;

/** Why a span or a log record is left out of a request that is otherwise accepted. */
enum Rejection {
  INVALID_ID("an invalid trace id or span id"),
  OVERLONG_ID("a chat id or test id longer than " + ExternalIds.MAX_LENGTH + " characters"),
  TRACE_LIMIT(TraceLimit.CAUSE),
  MEMORY("no room in the server's memory");

  private final String words;

  Rejection(String words) {
    this.words = words;
  }

  /** Completes the sentence "3 spans had …" in the sender's answer. */
  String words() {
    return words;
  }
}
