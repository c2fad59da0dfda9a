/** Acknowledged requests that wait on disk to be merged. */
@NullMarked
package dev.turnbook.command.inbox;

import org.jspecify.annotations.NullMarked;
