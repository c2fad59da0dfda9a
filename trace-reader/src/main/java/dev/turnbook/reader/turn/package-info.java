/** What a chat's traces say happened: turns, their steps and their tokens. */
@NullMarked
package dev.turnbook.reader.turn;

import org.jspecify.annotations.NullMarked;
