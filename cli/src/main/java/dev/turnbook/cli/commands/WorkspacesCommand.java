package dev.turnbook.cli.commands;

import dev.turnbook.cli.client.ApiClient;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "workspaces",
    description = "Make and list workspaces, with the server's admin key.",
    subcommands = {WorkspacesCommand.Create.class, WorkspacesCommand.Listing.class})
public final class WorkspacesCommand {
  @Command(
      name = "create",
      description = "Make a workspace, and print its first admin key this once.")
  static final class Create extends AdminCommand {
    @Parameters(paramLabel = "NAME", description = "A name that no other workspace has.")
    String name = "";

    @Override
    void run(ApiClient api) {
      printNew("workspace", api.create("/workspaces", Map.of("name", name)));
    }
  }

  @Command(name = "list", description = "List the workspaces: id, time made and name.")
  static final class Listing extends AdminCommand {
    @Override
    void run(ApiClient api) {
      api.forEachItem(
          "/workspaces",
          workspace ->
              printRow(
                  workspace.path("id").asString(),
                  workspace.path("createdAt").asString(),
                  workspace.path("name").asString()));
    }
  }
}
