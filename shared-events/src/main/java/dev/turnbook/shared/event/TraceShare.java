package dev.turnbook.shared.event;

/**
 * A conversation's share of one trace, after a change.
 *
 * @param spans how many distinct spans of the trace the conversation now has
 * @param hasWords whether they give a user message or a reply
 * @param hadWords the same, before the change
 */
public record TraceShare(String traceId, int spans, boolean hasWords, boolean hadWords) {}
