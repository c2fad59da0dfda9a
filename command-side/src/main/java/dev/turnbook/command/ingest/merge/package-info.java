/** Moves spans from the inbox to their conversations, or holds them until they have one. */
@NullMarked
package dev.turnbook.command.ingest.merge;

import org.jspecify.annotations.NullMarked;
