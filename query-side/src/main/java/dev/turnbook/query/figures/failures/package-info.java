/** Groups failed steps by what went wrong. */
@NullMarked
package dev.turnbook.query.figures.failures;

import org.jspecify.annotations.NullMarked;
