/** Brings a SQL database's tables up to date. */
@NullMarked
package dev.turnbook.infra.schema;

import org.jspecify.annotations.NullMarked;
