package dev.turnbook.shared.event;

/**
 * A chat's share of one trace (those of its spans that belong to the chat), after a change.
 *
 * @param spans how many distinct spans the share has now
 * @param hasWords whether the spans give a user message or a reply
 * @param hadWords whether they did before the change
 * @param atLimit whether the trace has reached its limit of spans, past which it takes only roots
 */
public record TraceShare(
    String traceId, int spans, boolean hasWords, boolean hadWords, boolean atLimit) {}
