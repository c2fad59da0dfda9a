/** The pages that show what runs of a suite found. */
@NullMarked
package dev.turnbook.webapp.runs;

import org.jspecify.annotations.NullMarked;
