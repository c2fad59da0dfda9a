/** Streams tables over HTTP. */
@NullMarked
package dev.turnbook.api.export;

import org.jspecify.annotations.NullMarked;
