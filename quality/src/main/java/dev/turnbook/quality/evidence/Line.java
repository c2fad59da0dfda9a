package dev.turnbook.quality.evidence;

import org.jspecify.annotations.Nullable;

/**
 * One thing that was said or done, as a model reads it.
 *
 * @param messageIndex absent for the instructions, and for a step that no message shows
 * @param from who said it, or what it is, such as "user" or "result of refund"
 */
record Line(
    @Nullable Integer messageIndex,
    String from,
    String text,
    @Nullable String traceId,
    @Nullable String spanId) {
  Line saying(String other) {
    return new Line(messageIndex, from, other, traceId, spanId);
  }
}
