/** The threads that work between requests, and the work that they set aside. */
@NullMarked
package dev.turnbook.infra.background;

import org.jspecify.annotations.NullMarked;
