/**
 * Where each tracing convention puts its values, and the one view of a span that they add up to.
 */
@NullMarked
package dev.turnbook.reader.dialect;

import org.jspecify.annotations.NullMarked;
