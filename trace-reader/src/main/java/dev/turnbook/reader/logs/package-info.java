/** GenAI log records, which some instrumentations send in place of span attributes. */
@NullMarked
package dev.turnbook.reader.logs;

import org.jspecify.annotations.NullMarked;
