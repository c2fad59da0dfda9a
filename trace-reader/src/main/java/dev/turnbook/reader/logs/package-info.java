/**
 * GenAI log records, which some instrumentations send in place of span attributes. See {@link
 * LogEvents}.
 */
@NullMarked
package dev.turnbook.reader.logs;

import org.jspecify.annotations.NullMarked;
