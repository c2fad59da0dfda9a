/** Figures over the conversations that a filter finds. */
@NullMarked
package dev.turnbook.query.figures.analytics;

import org.jspecify.annotations.NullMarked;
