package dev.turnbook.cli.commands;

import dev.turnbook.application.terminal.Terminal;
import dev.turnbook.cli.client.ApiClient;
import dev.turnbook.shared.failure.OperatorError;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(
    name = "rebuild",
    description =
        "Build the read model again beside the live one, or follow the rebuild that is running. Needs the server's admin key.")
public final class RebuildCommand extends AdminCommand {
  private static final int BAR = 30;
  private static final int CHANGES_SHOWN = 20;

  @CommandLine.ArgGroup Action action = new Action();

  static final class Action {
    @Option(names = "--switch", description = "Make it live once it is ready.")
    boolean switchOver;

    @Option(
        names = "--rollback",
        description = "Make the read model before the last switch live again.")
    boolean rollBack;

    @Option(names = "--drop", description = "Delete the read model that is not live.")
    boolean drop;
  }

  @Override
  void run(ApiClient api) {
    List<JsonNode> newestFirst = api.get("/rebuilds").path("items").valueStream().toList();
    if (action.rollBack) {
      api.create(path(find(newestFirst, true)) + "/rollback", Map.of());
      out().println("Rolled back.");
    } else if (action.drop) {
      api.delete(path(find(newestFirst, false)));
      out().println("Dropped.");
    } else {
      build(api, path(toFollow(api, newestFirst)));
    }
  }

  /** A ready rebuild may come from an earlier release, so only {@code --switch} reuses it. */
  private JsonNode toFollow(ApiClient api, List<JsonNode> newestFirst) {
    JsonNode newest = newestFirst.get(0);
    if (state(newest).equals("running") || (action.switchOver && state(newest).equals("ready"))) {
      return newest;
    }
    if (state(newest).equals("live") && newestFirst.size() > 1) {
      throw new OperatorError(
          "The read model before the last switch is still kept. Delete it first with --drop.");
    }
    return api.create("/rebuilds", Map.of());
  }

  private void build(ApiClient api, String path) {
    JsonNode rebuild = follow(api, path);
    if (state(rebuild).equals("failed")) {
      throw new OperatorError(
          "The rebuild failed: " + Terminal.inert(rebuild.path("failure").asString()));
    }
    long changed = rebuild.path("changed").asLong();
    out().printf("Rebuilt, with %s.%n", Terminal.count(changed, "changed conversation"));
    for (JsonNode change : api.get(path + "/changes?limit=" + CHANGES_SHOWN).path("items")) {
      printRow(
          change.path("id").asString(),
          change
              .path("differences")
              .valueStream()
              .map(JsonNode::asString)
              .collect(Collectors.joining(", ")));
    }
    if (changed > CHANGES_SHOWN) {
      out().printf("GET %s/changes lists them all.%n", path);
    }
    if (action.switchOver) {
      api.create(path + "/switch", Map.of());
    }
    out()
        .println(
            action.switchOver
                ? "It is live. Undo that with --rollback, or free the old one's space with --drop."
                : "Make it live with --switch, or delete it with --drop.");
  }

  private JsonNode follow(ApiClient api, String path) {
    while (true) {
      JsonNode rebuild = api.get(path);
      double progress = rebuild.path("progress").asDouble();
      int filled = (int) (BAR * progress);
      err()
          .printf(
              "\r[%s%s] %3.0f%% %-20s",
              "#".repeat(filled),
              " ".repeat(BAR - filled),
              100 * progress,
              rebuild.hasNonNull("secondsLeft") ? rebuild.get("secondsLeft") + " s left" : "");
      if (!state(rebuild).equals("running")) {
        err().println();
        return rebuild;
      }
      LockSupport.parkNanos(Duration.ofMillis(500).toNanos());
    }
  }

  private static JsonNode find(List<JsonNode> generations, boolean live) {
    return generations.stream()
        .filter(generation -> state(generation).equals("live") == live)
        .findFirst()
        .orElseThrow(() -> new OperatorError("There is only the live read model."));
  }

  private static String state(JsonNode generation) {
    return generation.path("state").asString();
  }

  private static String path(JsonNode generation) {
    return "/rebuilds/" + generation.path("id").asString();
  }
}
