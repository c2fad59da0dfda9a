/** Reads the files that users load. */
@NullMarked
package dev.turnbook.application.files;

import org.jspecify.annotations.NullMarked;
