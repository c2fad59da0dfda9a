/** Senders' export requests, as spans. */
@NullMarked
package dev.turnbook.reader.export;

import org.jspecify.annotations.NullMarked;
