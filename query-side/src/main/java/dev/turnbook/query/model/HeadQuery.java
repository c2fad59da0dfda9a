package dev.turnbook.query.model;

import java.util.List;

/**
 * One page of a filtered list.
 *
 * @param facets at least one, the most selective first
 * @param fromMicros the earliest start, inclusive
 * @param before the greatest position, exclusive
 */
public record HeadQuery(List<String> facets, long fromMicros, ListPosition before, int limit) {
  /** Whether the list has this head, on this page or a later one. */
  public boolean includes(Head head) {
    ListPosition position = head.position();
    return position.startedAtMicros() >= fromMicros
        && position.compareTo(before) < 0
        && head.facets().containsAll(facets);
  }
}
