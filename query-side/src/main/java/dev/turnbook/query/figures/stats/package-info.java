/** A workspace's counts. */
@NullMarked
package dev.turnbook.query.figures.stats;

import org.jspecify.annotations.NullMarked;
