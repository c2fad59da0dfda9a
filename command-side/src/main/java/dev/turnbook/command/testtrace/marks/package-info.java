/**
 * Remembers why each chat is part of a test; the aggregate only counts the marks. See {@link
 * TestMarkStore}.
 */
@NullMarked
package dev.turnbook.command.testtrace.marks;

import org.jspecify.annotations.NullMarked;
