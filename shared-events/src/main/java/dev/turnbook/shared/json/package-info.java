/** Turnbook's one JSON configuration, and how times are read from text. */
@NullMarked
package dev.turnbook.shared.json;

import org.jspecify.annotations.NullMarked;
