/** The store of users' content beside the event log. */
@NullMarked
package dev.turnbook.command.storage.payload;

import org.jspecify.annotations.NullMarked;
