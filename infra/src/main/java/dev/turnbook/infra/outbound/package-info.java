/** Where the server may connect to. */
@NullMarked
package dev.turnbook.infra.outbound;

import org.jspecify.annotations.NullMarked;
