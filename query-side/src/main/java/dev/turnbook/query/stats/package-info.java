/** A workspace's counts. */
@NullMarked
package dev.turnbook.query.stats;

import org.jspecify.annotations.NullMarked;
