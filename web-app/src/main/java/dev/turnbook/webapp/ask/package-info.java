/** The tab on which a person asks a model about a conversation. */
@NullMarked
package dev.turnbook.webapp.ask;

import org.jspecify.annotations.NullMarked;
