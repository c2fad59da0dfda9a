/** The commands that need only a file or a server's address. */
@NullMarked
package dev.turnbook.cli.commands;

import org.jspecify.annotations.NullMarked;
