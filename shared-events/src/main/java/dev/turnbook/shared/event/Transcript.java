package dev.turnbook.shared.event;

import dev.turnbook.shared.payload.PayloadRef;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A conversation's transcript after an import, with defaults filled in for what the import left
 * out.
 *
 * @param metadata absent when no import has given any
 * @param instructions the system prompt that came with the messages, if one did
 */
public record Transcript(
    PayloadRef messages,
    @Nullable PayloadRef metadata,
    Instant startedAt,
    @Nullable PayloadRef instructions) {

  public List<PayloadRef> payloads() {
    return Stream.of(messages, metadata, instructions).filter(Objects::nonNull).toList();
  }

  /**
   * This transcript without its metadata or instructions, where those are among the deleted ids.
   */
  public Transcript without(List<Long> deleted) {
    return new Transcript(
        messages, unless(deleted, metadata), startedAt, unless(deleted, instructions));
  }

  private static @Nullable PayloadRef unless(List<Long> deleted, @Nullable PayloadRef payload) {
    return payload != null && deleted.contains(payload.id()) ? null : payload;
  }
}
