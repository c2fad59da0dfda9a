/**
 * A {@link Message} and its {@link Part}s, in the format of OpenTelemetry's GenAI conventions,
 * which imports use too.
 */
@NullMarked
package dev.turnbook.shared.message;

import org.jspecify.annotations.NullMarked;
