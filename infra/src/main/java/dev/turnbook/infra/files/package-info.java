/** Reads the files that users load. */
@NullMarked
package dev.turnbook.infra.files;

import org.jspecify.annotations.NullMarked;
