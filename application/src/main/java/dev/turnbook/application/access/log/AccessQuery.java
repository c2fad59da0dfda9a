package dev.turnbook.application.access.log;

import dev.turnbook.query.parameters.RawParameters;
import java.time.Instant;
import java.util.Optional;

/**
 * Which entries of the access log are listed. A condition that is empty asks for nothing.
 *
 * @param from inclusive
 * @param to exclusive
 * @param value what a reader typed, such as a filter's value or a test's id
 */
record AccessQuery(
    Optional<Instant> from,
    Optional<Instant> to,
    Optional<String> actor,
    Optional<String> conversationId,
    Optional<String> value) {

  static AccessQuery parse(RawParameters raw) {
    Optional<Instant> to = raw.time("to");
    return new AccessQuery(
        raw.time("from"),
        to,
        raw.matching("actor", "\\P{Cc}+", "the name of a key"),
        raw.matching(
            "conversationId", "[0-9a-f]{32}", "a conversation's id, which has 32 hex digits"),
        raw.text("value"));
  }
}
