/**
 * Takes the scores and comments that are posted to a conversation. Start at {@link ScoreRecorder}.
 */
@NullMarked
package dev.turnbook.command.score;

import org.jspecify.annotations.NullMarked;
