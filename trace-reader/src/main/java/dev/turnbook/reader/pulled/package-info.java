/**
 * Turns the rows that Langfuse and LangSmith serve into the spans that their SDKs would send. Start
 * at {@link LangfuseRows} or {@link LangSmithRuns}.
 */
@NullMarked
package dev.turnbook.reader.pulled;

import org.jspecify.annotations.NullMarked;
