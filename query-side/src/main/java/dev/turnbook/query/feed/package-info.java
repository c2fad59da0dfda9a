/** Which conversations changed, read from the event log. */
@NullMarked
package dev.turnbook.query.feed;

import org.jspecify.annotations.NullMarked;
