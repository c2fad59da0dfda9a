/**
 * Stores users' content beside the event log, with repeats kept once. Start at {@link
 * PayloadStore}.
 */
@NullMarked
package dev.turnbook.command.storage.payload;

import org.jspecify.annotations.NullMarked;
