/** The access log: who read, searched or exported what, and when. */
@NullMarked
package dev.turnbook.infra.access;

import org.jspecify.annotations.NullMarked;
