/** The raw log with its content, for those who write their own projections. */
@NullMarked
package dev.turnbook.query.history.events;

import org.jspecify.annotations.NullMarked;
