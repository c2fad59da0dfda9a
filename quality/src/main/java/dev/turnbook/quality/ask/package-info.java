/** Has a model answer a question about a conversation, with read-only tools. */
@NullMarked
package dev.turnbook.quality.ask;

import org.jspecify.annotations.NullMarked;
