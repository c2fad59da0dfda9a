/** Whom chats are about, so that they can be erased. */
@NullMarked
package dev.turnbook.command.privacy.subject;

import org.jspecify.annotations.NullMarked;
