package dev.turnbook.cli.commands;

import dev.turnbook.application.settings.Environment;
import dev.turnbook.application.settings.Settings;
import dev.turnbook.cli.client.ApiClient;
import dev.turnbook.shared.failure.OperatorError;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How a command reaches a running server. */
final class ServerOptions {
  @Option(
      names = "--url",
      description = "The server. Default: TURNBOOK_URL, else from TURNBOOK_HOST and TURNBOOK_PORT.")
  @Nullable String url;

  @Option(
      names = "--key",
      description =
          "A key with the scope that the command needs. Default: TURNBOOK_KEY, else TURNBOOK_ADMIN_KEY.")
  @Nullable String key;

  ApiClient client(Environment environment) {
    return new ApiClient(url(url, environment), key(environment));
  }

  static String url(@Nullable String option, Environment environment) {
    Settings settings = Settings.from(environment);
    return Optional.ofNullable(option)
        .or(() -> environment.get("TURNBOOK_URL"))
        .orElseGet(() -> settings.url(settings.port()).toString());
  }

  private String key(Environment environment) {
    return Optional.ofNullable(key)
        .or(() -> environment.get("TURNBOOK_KEY"))
        .or(() -> environment.get("TURNBOOK_ADMIN_KEY"))
        .orElseThrow(
            () ->
                new OperatorError(
                    "No key. Set TURNBOOK_KEY to a key of the server, or give --key."));
  }
}
