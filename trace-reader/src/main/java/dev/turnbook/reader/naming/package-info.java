/**
 * Which chat a span belongs to ({@link ChatNames}), and which tests a trace is part of ({@link
 * TestMarks}).
 */
@NullMarked
package dev.turnbook.reader.naming;

import org.jspecify.annotations.NullMarked;
