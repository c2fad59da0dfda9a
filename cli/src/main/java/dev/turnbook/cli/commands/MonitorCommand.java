package dev.turnbook.cli.commands;

import dev.turnbook.cli.client.ApiClient;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import tools.jackson.databind.JsonNode;

@Command(
    name = "monitor",
    description =
        "Have a running server follow a live ElevenLabs call until it ends. Needs an admin key.")
public final class MonitorCommand extends AdminCommand {
  @CommandLine.Mixin IntegrationOption integration = new IntegrationOption();

  @CommandLine.Parameters(paramLabel = "CALL", description = "The ElevenLabs conversation id.")
  String call = "";

  @Override
  void run(ApiClient api) {
    JsonNode answer =
        api.create(integration.callsPath(api) + "/monitor", Map.of("conversationId", call));
    out()
        .println(
            answer.path("started").asBoolean()
                ? "The server follows this call until it ends."
                : "The server follows this call already.");
  }
}
