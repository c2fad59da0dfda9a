package dev.turnbook.command.inbox;

import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.payload.Compression;
import java.time.Instant;
import java.util.List;

/** One acknowledged export request. */
public record InboxItem(long id, Caller caller, Instant receivedAt, byte[] packed) {
  public List<ReceivedSpan> spans() {
    return Spans.ofStored(Compression.unpack(packed));
  }
}
