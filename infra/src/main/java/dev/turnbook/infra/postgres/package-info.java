/** PostgreSQL as the write database of several nodes. */
@NullMarked
package dev.turnbook.infra.postgres;

import org.jspecify.annotations.NullMarked;
