/** The access log: who read, searched or exported what, and when. */
@NullMarked
package dev.turnbook.application.access.log;

import org.jspecify.annotations.NullMarked;
