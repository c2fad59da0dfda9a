/**
 * Payloads: users' content, which is stored beside the event log and never in it. An event holds a
 * {@link PayloadRef}, and {@link Compression} is the stored format.
 */
@NullMarked
package dev.turnbook.shared.payload;

import org.jspecify.annotations.NullMarked;
