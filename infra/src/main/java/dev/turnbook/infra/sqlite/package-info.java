/** The embedded engine. */
@NullMarked
package dev.turnbook.infra.sqlite;

import org.jspecify.annotations.NullMarked;
