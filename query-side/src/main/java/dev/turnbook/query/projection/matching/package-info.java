/** Matches traced turns to the messages of an imported transcript. */
@NullMarked
package dev.turnbook.query.projection.matching;

import org.jspecify.annotations.NullMarked;
