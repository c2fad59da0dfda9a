/** The embedded read model. */
@NullMarked
package dev.turnbook.query.sqlite;

import org.jspecify.annotations.NullMarked;
