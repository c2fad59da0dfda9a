/** Axon Server as event store and command router. */
@NullMarked
package dev.turnbook.infra.axonserver;

import org.jspecify.annotations.NullMarked;
