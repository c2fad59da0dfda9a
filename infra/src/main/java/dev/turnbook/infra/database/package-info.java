/** What the SQL engines have in common. */
@NullMarked
package dev.turnbook.infra.database;

import org.jspecify.annotations.NullMarked;
