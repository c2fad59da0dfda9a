/** The web app's frame: signing in, the gate before every page, rendering and errors. */
@NullMarked
package dev.turnbook.infra.app;

import org.jspecify.annotations.NullMarked;
