/** Pulls a chat's traces from Langfuse and LangSmith, and plans those pulls. */
@NullMarked
package dev.turnbook.command.provider.pull;

import org.jspecify.annotations.NullMarked;
