/** Where the server may connect to. */
@NullMarked
package dev.turnbook.command.http.outbound;

import org.jspecify.annotations.NullMarked;
