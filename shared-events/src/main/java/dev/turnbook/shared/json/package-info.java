/** The JSON mappers ({@link Json}), and the reading of times and metadata values from text. */
@NullMarked
package dev.turnbook.shared.json;

import org.jspecify.annotations.NullMarked;
