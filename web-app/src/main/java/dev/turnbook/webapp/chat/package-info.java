/** The page of one conversation, and the raw spans behind it. */
@NullMarked
package dev.turnbook.webapp.chat;

import org.jspecify.annotations.NullMarked;
