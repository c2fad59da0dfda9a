/** Which chat a span belongs to, and which tests a trace is part of. */
@NullMarked
package dev.turnbook.reader.naming;

import org.jspecify.annotations.NullMarked;
