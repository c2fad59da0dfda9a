/**
 * Adds up a period: from the stored sums where they can tell, else from the facts of each chat.
 * Start at {@link FigureReader}.
 */
@NullMarked
package dev.turnbook.query.figures.tally;

import org.jspecify.annotations.NullMarked;
