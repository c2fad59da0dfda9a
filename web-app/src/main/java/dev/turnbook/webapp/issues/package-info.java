/** The pages that list issues, show one, and take decisions on it. */
@NullMarked
package dev.turnbook.webapp.issues;

import org.jspecify.annotations.NullMarked;
