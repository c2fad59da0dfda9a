/** Suites from the command line: their files, their routes, and their runs in words. */
@NullMarked
package dev.turnbook.cli.suites;

import org.jspecify.annotations.NullMarked;
