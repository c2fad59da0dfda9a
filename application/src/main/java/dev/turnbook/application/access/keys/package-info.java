/** API keys, and what they allow. */
@NullMarked
package dev.turnbook.application.access.keys;

import org.jspecify.annotations.NullMarked;
