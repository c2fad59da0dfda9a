/** Letting content expire by age. */
@NullMarked
package dev.turnbook.command.retention;

import org.jspecify.annotations.NullMarked;
