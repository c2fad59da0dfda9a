package dev.turnbook.infra.cli;

import dev.turnbook.application.access.keys.KeyAuthenticator;
import dev.turnbook.application.access.session.Sessions;
import dev.turnbook.application.settings.Environment;
import dev.turnbook.application.settings.PublicUrl;
import dev.turnbook.application.settings.Settings;
import dev.turnbook.cli.commands.Subcommand;
import dev.turnbook.cli.demo.DemoTour;
import dev.turnbook.cli.demo.SampleRecording;
import dev.turnbook.infra.server.Server;
import dev.turnbook.webapp.page.Links;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.Map;
import org.springframework.boot.SpringApplication;
import org.springframework.util.FileSystemUtils;
import picocli.CommandLine.Command;

@Command(
    name = "demo",
    description = "Start a server on a temporary folder, and show it at work on sample chats.")
final class DemoCommand extends Subcommand {
  @Override
  public Integer call() throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory("turnbook-demo-");
    SpringApplication.getShutdownHandlers()
        .add(() -> FileSystemUtils.deleteRecursively(folder.toFile()));
    String key = KeyAuthenticator.random();
    // Any free port and no engine's settings, so that the demo never meets a real server's data.
    Environment own =
        new Environment(Map.of())
            .with("TURNBOOK_HOST", environment().get("TURNBOOK_HOST").orElse(""))
            .with("TURNBOOK_PUBLIC_URL", environment().get("TURNBOOK_PUBLIC_URL").orElse(""))
            .with("TURNBOOK_DATA", folder.toString())
            .with("TURNBOOK_ADMIN_KEY", key)
            .with("TURNBOOK_PORT", environment().get("TURNBOOK_PORT").orElse("0"))
            .with("TURNBOOK_GRPC_PORT", environment().get("TURNBOOK_GRPC_PORT").orElse("0"));
    Server server = Server.start(Settings.from(own), Clock.systemUTC());

    var recording = new SampleRecording();
    SpringApplication.getShutdownHandlers().add(recording::stop);
    new DemoTour(server.url().toString(), key, out()).run(Instant.now(), recording.url());
    String link = server.context().getBean(Sessions.class).link(key);

    out()
        .printf(
            """

            The demo is running. Ctrl-C stops it and deletes its data.
              Open     %1$s%3$s  (signs in once)
              Address  %1$s
              Key      %2$s
              Try      curl -H "Authorization: Bearer %2$s" %1$s/conversations
              API      %1$s/openapi.json
            """,
            server.context().getBean(PublicUrl.class).of(""),
            key,
            Links.oneTimeSignIn(link, Links.ISSUES));
    return stayUp();
  }
}
