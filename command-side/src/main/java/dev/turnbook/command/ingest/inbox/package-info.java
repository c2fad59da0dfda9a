/** Acknowledged requests that wait on disk to be merged. */
@NullMarked
package dev.turnbook.command.ingest.inbox;

import org.jspecify.annotations.NullMarked;
