/**
 * Facts added up by series and time, so that a question reads a few rows however many turns there
 * are. {@link FigureChanges} writes the difference that an update makes, and {@link SumFolder}
 * folds it into the stored sums.
 */
@NullMarked
package dev.turnbook.query.figures.sums;

import org.jspecify.annotations.NullMarked;
