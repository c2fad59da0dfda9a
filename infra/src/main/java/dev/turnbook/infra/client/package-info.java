/** A client of Turnbook's own API. */
@NullMarked
package dev.turnbook.infra.client;

import org.jspecify.annotations.NullMarked;
