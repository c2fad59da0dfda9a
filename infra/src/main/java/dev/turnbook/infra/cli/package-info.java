/** The command line. */
@NullMarked
package dev.turnbook.infra.cli;

import org.jspecify.annotations.NullMarked;
