package dev.turnbook.quality.ask;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.turnbook.query.conversation.Window;
import dev.turnbook.shared.score.Evidence;
import org.jspecify.annotations.Nullable;

/**
 * Checked evidence, with what a link to it needs. A quote from the instructions has no place.
 *
 * @param turnIndex which of the trace's turns has the message
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Citation(
    String quote,
    @Nullable Integer messageIndex,
    @Nullable String traceId,
    @Nullable Integer turnIndex,
    @Nullable String spanId) {
  static Citation of(Evidence evidence, Window whole) {
    Integer index = evidence.messageIndex();
    return whole.turns().stream()
        .filter(
            entry ->
                index != null && requireNonNull(entry.outline()).messageIndexes().contains(index))
        .findFirst()
        .map(entry -> entry.turnTargets().get(0))
        .map(turn -> new Citation(evidence.quote(), index, turn.traceId(), turn.turnIndex(), null))
        .orElseGet(
            () ->
                new Citation(evidence.quote(), index, evidence.traceId(), null, evidence.spanId()));
  }
}
