/** The pages on which judges are made, tried and watched. */
@NullMarked
package dev.turnbook.webapp.judges;

import org.jspecify.annotations.NullMarked;
