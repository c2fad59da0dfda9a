/** Why each chat is part of a test, which the aggregate only counts. */
@NullMarked
package dev.turnbook.command.testtrace.marks;

import org.jspecify.annotations.NullMarked;
