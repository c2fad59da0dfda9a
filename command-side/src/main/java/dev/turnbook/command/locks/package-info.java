/** What keeps write transactions apart, where the database lets them overlap. */
@NullMarked
package dev.turnbook.command.locks;

import org.jspecify.annotations.NullMarked;
