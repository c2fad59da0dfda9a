/** Turns the event log into the read model. */
@NullMarked
package dev.turnbook.query.projection;

import org.jspecify.annotations.NullMarked;
