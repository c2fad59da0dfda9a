/** Text for people at a terminal. */
@NullMarked
package dev.turnbook.application.terminal;

import org.jspecify.annotations.NullMarked;
