/** The page of the built-in personas and of the model that plays them. */
@NullMarked
package dev.turnbook.webapp.suites.personas;

import org.jspecify.annotations.NullMarked;
