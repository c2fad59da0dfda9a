/** Who changed a conversation, and when. */
@NullMarked
package dev.turnbook.query.history;

import org.jspecify.annotations.NullMarked;
