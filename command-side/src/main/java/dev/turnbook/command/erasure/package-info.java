/** Erasing chats for good. */
@NullMarked
package dev.turnbook.command.erasure;

import org.jspecify.annotations.NullMarked;
