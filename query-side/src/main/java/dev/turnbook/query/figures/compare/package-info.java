/**
 * Compares two groups of turns. The conversation is the unit, since its turns are not independent.
 */
@NullMarked
package dev.turnbook.query.figures.compare;

import org.jspecify.annotations.NullMarked;
