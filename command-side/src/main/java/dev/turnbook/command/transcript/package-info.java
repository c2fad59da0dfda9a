/** Importing the transcript that a user saw. */
@NullMarked
package dev.turnbook.command.transcript;

import org.jspecify.annotations.NullMarked;
