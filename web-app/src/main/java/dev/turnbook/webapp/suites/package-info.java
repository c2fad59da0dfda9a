/** The pages on which people make suites and cases. */
@NullMarked
package dev.turnbook.webapp.suites;

import org.jspecify.annotations.NullMarked;
