/** A client of Turnbook's own API. */
@NullMarked
package dev.turnbook.cli.client;

import org.jspecify.annotations.NullMarked;
