/** Copies of an embedded server's data. */
@NullMarked
package dev.turnbook.infra.backup;

import org.jspecify.annotations.NullMarked;
