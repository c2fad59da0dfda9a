/** Groups failed steps by what went wrong. */
@NullMarked
package dev.turnbook.query.failures;

import org.jspecify.annotations.NullMarked;
