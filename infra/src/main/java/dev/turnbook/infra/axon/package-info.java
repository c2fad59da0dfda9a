/** Axon's event store, command bus and repository, on the write database. */
@NullMarked
package dev.turnbook.infra.axon;

import org.jspecify.annotations.NullMarked;
