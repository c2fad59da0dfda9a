package dev.turnbook.cli.commands;

import dev.turnbook.application.settings.Environment;

/** The top of the command line, from which every subcommand gets its environment. */
public interface RootCommand {
  Environment environment();
}
