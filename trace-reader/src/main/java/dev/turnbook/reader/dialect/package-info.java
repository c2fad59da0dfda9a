/**
 * Where each framework or convention puts its values on a span. Start at {@link Dialect}. {@link
 * Observation} asks all of a span's dialects, and is what other packages use.
 *
 * <p>To add a dialect, implement {@link Dialect} ({@link Mastra} is a short example) and register
 * it in {@link Dialects}. Read attributes with {@link SpanFields}, messages with {@link
 * UtteranceReader}, and tokens and cost with {@link UsageValues}. Then add a recorded trace to the
 * tests' {@code recordings}.
 */
@NullMarked
package dev.turnbook.reader.dialect;

import org.jspecify.annotations.NullMarked;
