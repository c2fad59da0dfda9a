/** Writes a conversation out for a model, and checks what the model quotes from it. */
@NullMarked
package dev.turnbook.quality.evidence;

import org.jspecify.annotations.NullMarked;
