/**
 * Works out what trace files would give, with no server. Start at {@link Inspection}; {@link
 * Diagnosis} says why traces make no conversation.
 */
@NullMarked
package dev.turnbook.application.inspect;

import org.jspecify.annotations.NullMarked;
