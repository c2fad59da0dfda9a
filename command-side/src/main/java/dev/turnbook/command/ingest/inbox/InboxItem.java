package dev.turnbook.command.ingest.inbox;

import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.shared.identity.Caller;
import java.time.Instant;
import java.util.List;

/**
 * An acknowledged export request, or a slice of one.
 *
 * @param size of the request in protobuf
 */
public record InboxItem(
    long id, Caller caller, Instant receivedAt, long size, List<ReceivedSpan> spans) {}
