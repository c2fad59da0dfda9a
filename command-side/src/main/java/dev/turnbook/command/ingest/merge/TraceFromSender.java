package dev.turnbook.command.ingest.merge;

import dev.turnbook.shared.identity.Caller;

/** A trace, and who sent some of its spans. */
record TraceFromSender(Caller caller, String traceId) {
  TraceKey key() {
    return new TraceKey(caller.workspace(), traceId);
  }
}
