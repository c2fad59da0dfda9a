/** The embedded read model. */
@NullMarked
package dev.turnbook.query.readmodel.sqlite;

import org.jspecify.annotations.NullMarked;
