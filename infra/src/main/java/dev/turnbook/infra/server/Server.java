package dev.turnbook.infra.server;

import static java.util.Objects.requireNonNull;

import dev.turnbook.api.grpc.GrpcServer;
import dev.turnbook.application.settings.DataFolder;
import dev.turnbook.application.settings.Settings;
import dev.turnbook.reader.turn.TraceContentsCache;
import dev.turnbook.reader.turn.TraceReader;
import dev.turnbook.shared.failure.OperatorError;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.time.Clock;
import java.util.Map;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.web.server.context.WebServerApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;

/** A running Turnbook server. It stops when closed, or when the process is told to. */
public final class Server implements AutoCloseable {
  /** Tomcat keeps about 100 kB for each request that is under way. */
  private static final long MAX_CONNECTIONS =
      Math.min(8192, Runtime.getRuntime().maxMemory() >> 19);

  private final ConfigurableApplicationContext context;
  private final URI url;

  @SpringBootApplication(scanBasePackages = "dev.turnbook", proxyBeanMethods = false)
  static class Application {}

  private Server(ConfigurableApplicationContext context, URI url) {
    this.context = context;
    this.url = url;
  }

  /** Returns once the server takes traffic. */
  public static Server start(Settings settings, Clock clock) {
    return start(settings, clock, TraceReader.CURRENT);
  }

  /** The same with another reader, as another release would have. */
  public static Server start(Settings settings, Clock clock, TraceReader reader) {
    DataFolder folder = DataFolder.lock(settings.data());
    try {
      return start(settings, clock, reader, folder);
    } catch (RuntimeException e) {
      folder.close();
      throw e;
    }
  }

  private static Server start(
      Settings settings, Clock clock, TraceReader reader, DataFolder folder) {
    requireFree(settings.host(), settings.port(), "TURNBOOK_PORT");
    requireFree(settings.host(), settings.grpcPort(), "TURNBOOK_GRPC_PORT");
    SpringApplication application = new SpringApplication(Application.class);
    application.setEnvironment(environment(settings));
    application.addInitializers(
        (GenericApplicationContext context) -> {
          context.registerBean(Settings.class, () -> settings);
          context.registerBean(Clock.class, () -> clock);
          context.registerBean(TraceReader.class, () -> reader);
          context.registerBean(TraceContentsCache.class, () -> new TraceContentsCache(reader));
          context.registerBean(DataFolder.class, () -> folder);
        });
    ConfigurableApplicationContext context = application.run();
    int port = requireNonNull(((WebServerApplicationContext) context).getWebServer()).getPort();
    return new Server(context, settings.url(port));
  }

  public URI url() {
    return url;
  }

  public int grpcPort() {
    return context.getBean(GrpcServer.class).port();
  }

  public ConfigurableApplicationContext context() {
    return context;
  }

  @Override
  public void close() {
    context.close();
  }

  /**
   * Spring's own variables and files play no part, so another app's cannot reconfigure this one.
   */
  private static StandardEnvironment environment(Settings settings) {
    StandardEnvironment environment = new StandardEnvironment();
    settings.engines().profiles().forEach(environment::addActiveProfile);
    environment
        .getPropertySources()
        .remove(StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME);
    environment
        .getPropertySources()
        .addFirst(
            new MapPropertySource(
                "turnbook",
                Map.of(
                    "spring.config.location",
                    "classpath:turnbook.properties",
                    "server.address",
                    settings.host(),
                    "server.port",
                    settings.port(),
                    "server.tomcat.max-connections",
                    MAX_CONNECTIONS)));
    return environment;
  }

  /** Fails at once and in plain words, where the web server would fail last. */
  private static void requireFree(String host, int port, String setting) {
    try (ServerSocket probe = new ServerSocket()) {
      probe.bind(new InetSocketAddress(host, port));
    } catch (IOException e) {
      throw new OperatorError(
          "Cannot listen on %s port %d: %s. Set TURNBOOK_HOST or %s."
              .formatted(host, port, e.getMessage(), setting),
          e);
    }
  }
}
