/** What keeps write transactions apart, where the database lets them overlap. */
@NullMarked
package dev.turnbook.command.storage.locks;

import org.jspecify.annotations.NullMarked;
