/** Reading a trace as it was received. */
@NullMarked
package dev.turnbook.query.conversation.trace;

import org.jspecify.annotations.NullMarked;
