/** The {@link Score}: a judgement of a conversation, a turn or a step. */
@NullMarked
package dev.turnbook.shared.score;

import org.jspecify.annotations.NullMarked;
