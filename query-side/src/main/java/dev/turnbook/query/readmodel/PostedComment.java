package dev.turnbook.query.readmodel;

import dev.turnbook.shared.score.Comment;
import dev.turnbook.shared.score.MessagePin;
import org.jspecify.annotations.Nullable;

/**
 * A comment in force, and the payload that it goes with. {@link ChatDocument#COMMENTS} lists them.
 */
public record PostedComment(long payload, Comment comment, @Nullable MessagePin pin) {}
