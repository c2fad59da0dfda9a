/** Takes the scores that are posted to a conversation. */
@NullMarked
package dev.turnbook.command.score;

import org.jspecify.annotations.NullMarked;
