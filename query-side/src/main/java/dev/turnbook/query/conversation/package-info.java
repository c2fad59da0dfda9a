/** Listing and reading conversations. */
@NullMarked
package dev.turnbook.query.conversation;

import org.jspecify.annotations.NullMarked;
