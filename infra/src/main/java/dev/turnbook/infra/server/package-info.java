/** Starts and stops the whole application. */
@NullMarked
package dev.turnbook.infra.server;

import org.jspecify.annotations.NullMarked;
