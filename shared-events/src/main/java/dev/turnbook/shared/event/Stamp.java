package dev.turnbook.shared.event;

import dev.turnbook.shared.identity.Actor;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The fields that every event has: where it belongs, who caused it, and when.
 *
 * @param version the event's place in its conversation, from 1
 * @param at the server's time, which never goes back within a conversation
 * @param previous the hash of the event before this one; absent on the first
 */
public record Stamp(
    String conversation,
    long version,
    String workspace,
    Actor actor,
    Instant at,
    @Nullable String previous) {}
