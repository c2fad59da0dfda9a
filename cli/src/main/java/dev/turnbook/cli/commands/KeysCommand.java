package dev.turnbook.cli.commands;

import dev.turnbook.application.terminal.Terminal;
import dev.turnbook.cli.client.ApiClient;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
    name = "keys",
    description = "Make, list and revoke keys.",
    subcommands = {KeysCommand.Create.class, KeysCommand.Listing.class, KeysCommand.Revoke.class})
public final class KeysCommand {
  @Command(name = "create", description = "Make a key, and print it this once.")
  static final class Create extends AdminCommand {
    @Parameters(paramLabel = "NAME", description = "What history and the access log call it.")
    String name = "";

    @Option(
        names = "--scopes",
        required = true,
        split = ",",
        paramLabel = "SCOPE",
        description = "ingest, read or admin.")
    List<String> scopes = new ArrayList<>();

    @Option(
        names = "--workspace",
        paramLabel = "ID",
        description = "Another workspace than the key's own. It needs the server's admin key.")
    @Nullable String workspace;

    @Override
    void run(ApiClient api) {
      String path =
          workspace == null ? "/keys" : "/workspaces/" + ApiClient.escape(workspace) + "/keys";
      printNew("key", api.create(path, Map.of("name", name, "scopes", scopes)));
    }
  }

  @Command(
      name = "list",
      description = "List the workspace's keys: id, scopes, time made, state and name.")
  static final class Listing extends AdminCommand {
    @Override
    void run(ApiClient api) {
      api.forEachItem(
          "/keys",
          key ->
              printRow(
                  key.path("id").asString(),
                  key.path("scopes")
                      .valueStream()
                      .map(JsonNode::asString)
                      .collect(Collectors.joining(",")),
                  key.path("createdAt").asString(),
                  key.hasNonNull("revokedAt") ? "revoked" : "live",
                  key.path("name").asString()));
    }
  }

  @Command(name = "revoke", description = "Revoke a key, at once and for good.")
  static final class Revoke extends AdminCommand {
    @Parameters(paramLabel = "ID", description = "The key's id, from \"keys list\".")
    String id = "";

    @Override
    void run(ApiClient api) {
      JsonNode key = api.delete("/keys/" + ApiClient.escape(id));
      out().println("Revoked " + Terminal.inert(key.path("name").asString()) + ".");
    }
  }
}
