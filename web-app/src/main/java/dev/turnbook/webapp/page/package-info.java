/** The web app's frame: signing in, the gate before every page, rendering and errors. */
@NullMarked
package dev.turnbook.webapp.page;

import org.jspecify.annotations.NullMarked;
