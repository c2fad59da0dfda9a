/** Runs the pulls from Langfuse and LangSmith: those after an import, and lookups. */
@NullMarked
package dev.turnbook.application.pull;

import org.jspecify.annotations.NullMarked;
