/** What the SQL engines have in common. */
@NullMarked
package dev.turnbook.application.database;

import org.jspecify.annotations.NullMarked;
