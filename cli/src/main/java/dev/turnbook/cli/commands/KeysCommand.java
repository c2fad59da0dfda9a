package dev.turnbook.cli.commands;

import dev.turnbook.application.terminal.Terminal;
import dev.turnbook.cli.client.ApiClient;
import dev.turnbook.shared.json.Times;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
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
        description = "ingest, read, review, test or admin.")
    List<String> scopes = new ArrayList<>();

    @Option(
        names = "--expires-at",
        paramLabel = "TIME",
        description = "When it stops working, such as 2030-01-31T00:00:00Z. Default: never.")
    @Nullable String expiresAt;

    @Option(
        names = "--workspace",
        paramLabel = "ID",
        description = "Another workspace than the key's own. It needs the server's admin key.")
    @Nullable String workspace;

    @Override
    void run(ApiClient api) {
      String path =
          workspace == null ? "/keys" : "/workspaces/" + ApiClient.escape(workspace) + "/keys";
      Map<String, Object> key = new HashMap<>(Map.of("name", name, "scopes", scopes));
      if (expiresAt != null) {
        key.put("expiresAt", Times.parse("--expires-at", expiresAt).toString());
      }
      printNew("key", api.create(path, key));
    }
  }

  @Command(
      name = "list",
      description =
          "List the workspace's keys: id, scopes, time made, state, name and any time of expiry.")
  static final class Listing extends AdminCommand {
    @Override
    void run(ApiClient api) {
      api.forEachItem("/keys", key -> printRow(cells(key).toArray(String[]::new)));
    }

    private static List<String> cells(JsonNode key) {
      List<String> cells =
          new ArrayList<>(
              List.of(
                  key.path("id").asString(),
                  key.path("scopes")
                      .valueStream()
                      .map(JsonNode::asString)
                      .collect(Collectors.joining(",")),
                  key.path("createdAt").asString(),
                  state(key),
                  key.path("name").asString()));
      if (key.hasNonNull("expiresAt")) {
        cells.add(key.path("expiresAt").asString());
      }
      return cells;
    }

    private static String state(JsonNode key) {
      if (key.hasNonNull("revokedAt")) {
        return "revoked";
      }
      boolean expired =
          key.hasNonNull("expiresAt")
              && Instant.parse(key.path("expiresAt").asString()).isBefore(Instant.now());
      return expired ? "expired" : "live";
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
