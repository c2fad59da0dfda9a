/** Moves an embedded folder to other engines. */
@NullMarked
package dev.turnbook.infra.migrate;

import org.jspecify.annotations.NullMarked;
