package dev.turnbook.cli.commands;

import dev.turnbook.cli.client.ApiClient;
import dev.turnbook.shared.failure.OperatorError;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Chooses the ElevenLabs integration that a command works through. */
final class IntegrationOption {
  @Option(
      names = "--integration",
      paramLabel = "ID",
      description = "The integration. Default: the workspace's only one of the type elevenlabs.")
  @Nullable String id;

  /** The path under which the integration's routes for voice calls lie. */
  String callsPath(ApiClient api) {
    return "/integrations/" + ApiClient.escape(id != null ? id : only(api)) + "/calls";
  }

  private static String only(ApiClient api) {
    List<String> ids = new ArrayList<>();
    api.forEachItem(
        "/integrations",
        item -> {
          if (item.path("type").asString().equals("elevenlabs")) {
            ids.add(item.path("id").asString());
          }
        });
    if (ids.size() != 1) {
      throw new OperatorError(
          ids.isEmpty()
              ? "This key's workspace has no elevenlabs integration. Make one with POST /integrations."
              : "Choose an integration with --integration: " + String.join(", ", ids));
    }
    return ids.get(0);
  }
}
