/** Turns the body of an OTLP export request into spans. See {@link Exports}. */
@NullMarked
package dev.turnbook.reader.export;

import org.jspecify.annotations.NullMarked;
