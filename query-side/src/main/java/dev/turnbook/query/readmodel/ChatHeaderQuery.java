package dev.turnbook.query.readmodel;

import java.util.List;

/**
 * One page of a filtered list.
 *
 * @param facets at least one, the most selective first
 * @param fromMicros the earliest start, inclusive
 * @param before the greatest position, exclusive
 */
public record ChatHeaderQuery(
    List<String> facets, long fromMicros, ListPosition before, int limit) {}
