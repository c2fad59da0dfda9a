/** Who is calling, what they may do, and what a chat may be called. */
@NullMarked
package dev.turnbook.shared.identity;

import org.jspecify.annotations.NullMarked;
