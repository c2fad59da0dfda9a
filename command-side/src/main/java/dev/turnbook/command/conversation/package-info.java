/** The conversation aggregate: its commands, its state and its decisions. */
@NullMarked
package dev.turnbook.command.conversation;

import org.jspecify.annotations.NullMarked;
