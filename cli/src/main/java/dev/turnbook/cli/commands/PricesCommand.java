package dev.turnbook.cli.commands;

import dev.turnbook.application.files.InputFiles;
import dev.turnbook.application.terminal.Terminal;
import dev.turnbook.cli.client.ApiClient;
import dev.turnbook.command.http.body.BodyLimit;
import dev.turnbook.shared.failure.OperatorError;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
    name = "prices",
    description = "Set the prices by which calls are costed.",
    subcommands = PricesCommand.Import.class)
public final class PricesCommand {

  @Command(name = "import", description = "Replace the workspace's price list. Own prices stay.")
  static final class Import extends AdminCommand {
    @Parameters(
        paramLabel = "FILE",
        description = "A JSON list in the format of pydantic/genai-prices. Also as .gz.")
    Path file = Path.of("");

    @Override
    void run(ApiClient api) {
      JsonNode list = api.replace("/prices", read()).path("list");
      out()
          .printf(
              "Imported the prices of %s from %s. They hold for past calls too.%n",
              Terminal.count(list.path("models").asLong(), "model"),
              Terminal.count(list.path("providers").asLong(), "provider"));
    }

    /** A byte past the limit is enough to have the file refused. */
    private byte[] read() {
      try (InputStream in = InputFiles.open(file)) {
        return in.readNBytes(BodyLimit.STANDARD.bytes() + 1);
      } catch (NoSuchFileException e) {
        throw new OperatorError(file + " does not exist.", e);
      } catch (IOException e) {
        throw new OperatorError("%s cannot be read: %s".formatted(file, e), e);
      }
    }
  }
}
