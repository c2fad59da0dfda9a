/** The read model's port and its rows. Logic stays above the port. */
@NullMarked
package dev.turnbook.query.readmodel;

import org.jspecify.annotations.NullMarked;
