/**
 * What {@link SignalRules} read, and what they find. The rules themselves are in the module {@code
 * quality}.
 */
@NullMarked
package dev.turnbook.query.signals;

import org.jspecify.annotations.NullMarked;
