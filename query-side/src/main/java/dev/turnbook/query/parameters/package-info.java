/** Reads a request's parameters, which arrive as text, and words their refusals. */
@NullMarked
package dev.turnbook.query.parameters;

import org.jspecify.annotations.NullMarked;
