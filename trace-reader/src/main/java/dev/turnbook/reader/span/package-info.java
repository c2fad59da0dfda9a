/**
 * Spans as they were received, before any dialect is read. Start at {@link ReceivedSpan}. {@link
 * SpanParser} makes them from protobuf, {@link SpanTree} arranges them, and {@link Editions}
 * decides which count when a whole trace is delivered again.
 */
@NullMarked
package dev.turnbook.reader.span;

import org.jspecify.annotations.NullMarked;
