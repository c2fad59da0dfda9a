/** Reads a chat's traces from Langfuse and LangSmith, and keeps the schedule of those reads. */
@NullMarked
package dev.turnbook.command.provider.pull;

import org.jspecify.annotations.NullMarked;
