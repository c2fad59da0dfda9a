/**
 * Indexes whom chats are about, so that a person's chats can be erased. See {@link SubjectIndex}.
 */
@NullMarked
package dev.turnbook.command.privacy.subject;

import org.jspecify.annotations.NullMarked;
