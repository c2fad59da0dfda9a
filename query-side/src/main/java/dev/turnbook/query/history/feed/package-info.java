/** Which conversations changed, read from the event log. */
@NullMarked
package dev.turnbook.query.history.feed;

import org.jspecify.annotations.NullMarked;
