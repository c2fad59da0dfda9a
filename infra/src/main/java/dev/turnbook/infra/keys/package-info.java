/** API keys, and what they allow. */
@NullMarked
package dev.turnbook.infra.keys;

import org.jspecify.annotations.NullMarked;
