package dev.turnbook.query.projection.matching;

import java.util.List;

/**
 * A turn's place in its conversation's messages.
 *
 * @param differs whether the turn has a user message or a reply that is not there
 */
public record TurnMatch(List<Integer> messageIndexes, boolean differs) {}
