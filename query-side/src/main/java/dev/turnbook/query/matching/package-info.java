/** Matches traced turns to the messages of an imported transcript. */
@NullMarked
package dev.turnbook.query.matching;

import org.jspecify.annotations.NullMarked;
