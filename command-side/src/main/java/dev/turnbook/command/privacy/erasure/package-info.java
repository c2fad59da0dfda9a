/**
 * Erases chats for good. Start at {@link Eraser}; {@link SubjectEraser} finds a person's chats
 * first.
 */
@NullMarked
package dev.turnbook.command.privacy.erasure;

import org.jspecify.annotations.NullMarked;
