/** Spans as they were received, their attributes, and the tree that they form. */
@NullMarked
package dev.turnbook.reader.span;

import org.jspecify.annotations.NullMarked;
