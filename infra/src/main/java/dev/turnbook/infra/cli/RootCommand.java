package dev.turnbook.infra.cli;

import dev.turnbook.infra.settings.Environment;

/** The top of the command line, from which every subcommand gets its environment. */
public interface RootCommand {
  Environment environment();
}
