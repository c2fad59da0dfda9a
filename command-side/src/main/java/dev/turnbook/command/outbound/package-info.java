/** Where the server may connect to. */
@NullMarked
package dev.turnbook.command.outbound;

import org.jspecify.annotations.NullMarked;
