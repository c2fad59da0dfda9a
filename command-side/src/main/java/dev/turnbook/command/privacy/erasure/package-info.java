/** Erasing chats for good. */
@NullMarked
package dev.turnbook.command.privacy.erasure;

import org.jspecify.annotations.NullMarked;
