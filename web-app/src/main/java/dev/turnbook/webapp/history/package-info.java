/** The pages of a conversation's past: its events, comparisons, verification and erasure. */
@NullMarked
package dev.turnbook.webapp.history;

import org.jspecify.annotations.NullMarked;
