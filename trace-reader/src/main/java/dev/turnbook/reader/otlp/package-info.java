/** OTLP's two encodings. */
@NullMarked
package dev.turnbook.reader.otlp;

import org.jspecify.annotations.NullMarked;
