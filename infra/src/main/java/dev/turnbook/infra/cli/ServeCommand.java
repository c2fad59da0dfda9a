package dev.turnbook.infra.cli;

import dev.turnbook.application.access.keys.KeyAuthenticator;
import dev.turnbook.application.settings.DataFolder;
import dev.turnbook.application.settings.Settings;
import dev.turnbook.cli.commands.Subcommand;
import dev.turnbook.infra.server.Server;
import dev.turnbook.shared.failure.Failures;
import java.time.Clock;
import picocli.CommandLine.Command;

@Command(
    name = "serve",
    description = "Start the server.",
    footer = {
      "%nSettings, from the environment:",
      "  TURNBOOK_DATA       the data folder (./turnbook-data)",
      "  TURNBOOK_HOST       the address to listen on (127.0.0.1)",
      "  TURNBOOK_PORT       the HTTP port (4318)",
      "  TURNBOOK_GRPC_PORT  the OTLP/gRPC port (4317)",
      "  TURNBOOK_ADMIN_KEY  the admin key (the first start makes one, and shows it",
      "                      on a terminal or else writes it to the file admin-key)",
      "  TURNBOOK_PUBLIC_URL where people reach the server, for pages and alerts",
      "  TURNBOOK_MAX_EXPORT_MB  the largest OTLP request, in MiB (64)",
      "%nFor people to sign in, with TURNBOOK_PUBLIC_URL:",
      "  TURNBOOK_OIDC_ISSUER, TURNBOOK_OIDC_CLIENT_ID and TURNBOOK_OIDC_CLIENT_SECRET",
      "%nFor several nodes:",
      "  TURNBOOK_DATABASE_URL, TURNBOOK_MONGODB_URI, TURNBOOK_SECRET_KEY and TURNBOOK_AXON_SERVER"
    })
final class ServeCommand extends Subcommand {
  /** The exit status that the JVM's own ExitOnOutOfMemoryError gives. */
  private static final int OUT_OF_MEMORY = 3;

  @Override
  public Integer call() throws InterruptedException {
    Settings settings = Settings.from(environment());

    Thread.setDefaultUncaughtExceptionHandler(ServeCommand::onLostThread);
    Server server = Server.start(settings, Clock.systemUTC());
    try {
      announce(server, settings);
    } catch (IllegalStateException e) {
      // A signal that came during the start closes the server as soon as it is up.
      if (!server.context().isClosed()) {
        throw e;
      }
    }
    return stayUp();
  }

  private void announce(Server server, Settings settings) {
    DataFolder folder = server.context().getBean(DataFolder.class);
    server
        .context()
        .getBean(KeyAuthenticator.class)
        .makeFirstAdminKey(key -> FirstAdminKey.handOver(key, environment(), folder, out()));
    out()
        .printf(
            "Turnbook is listening on %s, and for gRPC on port %d, with its data in %s%n",
            server.url(), server.grpcPort(), settings.data());
    if (settings.publicUrl() != null) {
      out().printf("People reach it at %s%n", settings.publicUrl());
    }
  }

  /**
   * The thread may be the one that accepts connections, and then nothing could report the damage.
   * What was acknowledged is on disk, so halting loses nothing.
   */
  private static void onLostThread(Thread thread, Throwable failure) {
    try {
      System.err.println(
          "The thread " + thread.getName() + " failed: " + Failures.describe(failure));
    } finally {
      if (failure instanceof OutOfMemoryError) {
        Runtime.getRuntime().halt(OUT_OF_MEMORY);
      }
    }
  }
}
