/** Streams tables over HTTP. */
@NullMarked
package dev.turnbook.infra.export;

import org.jspecify.annotations.NullMarked;
