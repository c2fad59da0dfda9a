/** Letting content expire by age. */
@NullMarked
package dev.turnbook.command.privacy.retention;

import org.jspecify.annotations.NullMarked;
