package dev.turnbook.shared.event;

import dev.turnbook.shared.payload.PayloadRef;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an import left in force, with its defaults filled in.
 *
 * @param metadata absent when no import has given any
 */
public record Transcript(PayloadRef messages, @Nullable PayloadRef metadata, Instant startedAt) {
  /** The same, after these payloads were deleted. */
  public Transcript withoutMetadataAmong(List<Long> deleted) {
    return metadata != null && deleted.contains(metadata.id())
        ? new Transcript(messages, null, startedAt)
        : this;
  }
}
