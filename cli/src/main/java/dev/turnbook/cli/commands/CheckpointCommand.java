package dev.turnbook.cli.commands;

import dev.turnbook.application.audit.Checkpoint;
import dev.turnbook.application.audit.StoreCheck;
import dev.turnbook.cli.client.ApiClient;
import dev.turnbook.shared.failure.OperatorError;
import dev.turnbook.shared.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "checkpoint",
    description = "Have a running server sign a checkpoint of its event log, and save it.")
public final class CheckpointCommand extends Subcommand {
  @Parameters(
      paramLabel = "FILE",
      description = "The file to make. An existing one is never replaced.")
  Path file = Path.of("");

  @Option(
      names = "--url",
      description = "The server. Default: TURNBOOK_URL, else from TURNBOOK_HOST and TURNBOOK_PORT.")
  @Nullable String url;

  @Option(
      names = "--key",
      description = "The server's admin key. Default: TURNBOOK_ADMIN_KEY, else TURNBOOK_KEY.")
  @Nullable String key;

  @Override
  public Integer call() {
    if (Files.exists(file)) {
      throw new OperatorError(
          file + " exists. Name a new file: an older checkpoint is worth keeping.");
    }
    byte[] json = client().checkpoint();
    Checkpoint checkpoint =
        Checkpoint.parse(json)
            .orElseThrow(() -> new OperatorError("The answer is not a signed checkpoint."));
    try {
      Files.writeString(
          file,
          Json.OWN.writerWithDefaultPrettyPrinter().writeValueAsString(checkpoint) + '\n',
          StandardOpenOption.CREATE_NEW,
          StandardOpenOption.SYNC);
    } catch (IOException e) {
      throw new OperatorError("%s cannot be written: %s".formatted(file, e), e);
    }
    out().println("Saved the " + StoreCheck.describe(checkpoint));
    return 0;
  }

  private ApiClient client() {
    return new ApiClient(
        ServerOptions.url(url, environment()),
        Optional.ofNullable(key)
            .or(() -> environment().get("TURNBOOK_ADMIN_KEY"))
            .or(() -> environment().get("TURNBOOK_KEY"))
            .orElseThrow(
                () ->
                    new OperatorError(
                        "No key. Set TURNBOOK_ADMIN_KEY to the server's admin key, or give --key.")));
  }
}
