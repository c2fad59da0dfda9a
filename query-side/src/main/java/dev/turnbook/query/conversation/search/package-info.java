/** Turns text into hashed terms, and checks text against a search. */
@NullMarked
package dev.turnbook.query.conversation.search;

import org.jspecify.annotations.NullMarked;
