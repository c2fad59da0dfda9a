/**
 * Turns what calls used into money. Costs are worked out on reading, so a new price holds for the
 * past.
 */
@NullMarked
package dev.turnbook.query.price;

import org.jspecify.annotations.NullMarked;
