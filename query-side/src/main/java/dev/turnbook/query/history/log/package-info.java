/** The event log, as the query side reads it. */
@NullMarked
package dev.turnbook.query.history.log;

import org.jspecify.annotations.NullMarked;
