package dev.turnbook.command.privacy.erasure;

import dev.turnbook.command.ingest.merge.TraceKey;
import java.util.List;
import java.util.stream.Stream;

/**
 * What the {@link SubjectFinder} found.
 *
 * @param conversations ids in order, with the {@link ReplayChats} and those that the same selection
 *     has erased already
 * @param held the user's traces that name no chat
 * @param setAside the user's traces that could not be merged
 */
public record Matches(
    String workspace,
    Selection selection,
    List<String> conversations,
    List<TraceKey> held,
    List<TraceKey> setAside) {
  /** The ids of the user's traces that are in no chat, in order. */
  public List<String> strayTraces() {
    return Stream.concat(held.stream(), setAside.stream())
        .map(TraceKey::traceId)
        .distinct()
        .sorted()
        .toList();
  }
}
