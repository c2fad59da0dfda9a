/** The shapes that messages and values come in, whichever dialect carries them. */
@NullMarked
package dev.turnbook.reader.shape;

import org.jspecify.annotations.NullMarked;
