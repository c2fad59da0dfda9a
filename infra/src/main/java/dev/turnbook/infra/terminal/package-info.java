/** Text for people at a terminal. */
@NullMarked
package dev.turnbook.infra.terminal;

import org.jspecify.annotations.NullMarked;
