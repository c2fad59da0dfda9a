/** Messages in the import format, which is the GenAI conventions' format. */
@NullMarked
package dev.turnbook.shared.message;

import org.jspecify.annotations.NullMarked;
