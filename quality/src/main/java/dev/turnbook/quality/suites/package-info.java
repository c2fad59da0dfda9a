/** Suites of test cases for an agent, as they are written, stored and filed. */
@NullMarked
package dev.turnbook.quality.suites;

import org.jspecify.annotations.NullMarked;
