package dev.turnbook.cli.commands;

import dev.turnbook.application.terminal.Terminal;
import dev.turnbook.cli.client.ApiClient;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine;
import tools.jackson.databind.JsonNode;

/** A command that makes one request to a running server, and fails if it is refused. */
abstract class AdminCommand extends Subcommand {
  @CommandLine.Mixin ServerOptions server = new ServerOptions();

  abstract void run(ApiClient api);

  @Override
  public final Integer call() {
    run(server.client(environment()));
    return 0;
  }

  /** The key alone goes to standard output, for a script to take. */
  final void printNew(String noun, JsonNode made) {
    err()
        .printf(
            "Made the %s %s with the id %s. The key is shown only this once.%n",
            noun, Terminal.inert(made.path("name").asString()), made.path("id").asString());
    out().println(made.path("key").asString());
  }

  final void printRow(String... cells) {
    out().println(Stream.of(cells).map(Terminal::inert).collect(Collectors.joining("\t")));
  }
}
