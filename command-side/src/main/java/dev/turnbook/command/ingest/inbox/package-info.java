/** Acknowledged requests wait here, on disk, until {@code ingest.merge} takes them. */
@NullMarked
package dev.turnbook.command.ingest.inbox;

import org.jspecify.annotations.NullMarked;
