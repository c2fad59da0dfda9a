/**
 * Issues: causes that recur, counted from their occurrences, and what people decided about them.
 */
@NullMarked
package dev.turnbook.quality.issues;

import org.jspecify.annotations.NullMarked;
