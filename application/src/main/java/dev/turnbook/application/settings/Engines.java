package dev.turnbook.application.settings;

import dev.turnbook.shared.failure.OperatorError;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The stores that the settings name. Each is absent where the embedded one serves. */
public record Engines(
    @Nullable String databaseUrl, @Nullable String mongoUri, @Nullable AxonServer axonServer) {
  // The Spring profiles that choose each engine's beans.
  public static final String POSTGRESQL = "postgresql";
  public static final String MONGODB = "mongodb";
  public static final String AXON_SERVER = "axon-server";

  /** What {@link #eventStore} calls an event log in the write database. */
  public static final String OWN_LOG = "the SQL database";

  /**
   * How to reach Axon Server.
   *
   * @param servers one or more of host:port, with commas
   * @param certificate what to trust, in place of the system's authorities
   */
  public record AxonServer(
      String servers,
      String context,
      @Nullable String token,
      boolean tls,
      @Nullable String certificate) {
    private static AxonServer from(String servers, Environment environment) {
      if (!servers.matches("[\\w.-]+:\\d{1,5}(,[\\w.-]+:\\d{1,5})*")) {
        throw new OperatorError(
            "TURNBOOK_AXON_SERVER must be host:port, or several with commas, not \""
                + servers
                + '"');
      }
      Optional<String> certificate = environment.get("TURNBOOK_AXON_CERTIFICATE");
      if (certificate.isPresent() && !Files.isReadable(Path.of(certificate.get()))) {
        throw new OperatorError(
            "TURNBOOK_AXON_CERTIFICATE names a file that cannot be read: " + certificate.get());
      }
      return new AxonServer(
          servers,
          environment.get("TURNBOOK_AXON_CONTEXT").orElse("default"),
          environment.get("TURNBOOK_AXON_TOKEN").orElse(null),
          environment.flag("TURNBOOK_AXON_TLS") || certificate.isPresent(),
          certificate.orElse(null));
    }
  }

  static Engines from(Environment environment) {
    return new Engines(
        environment.get("TURNBOOK_DATABASE_URL").orElse(null),
        environment.get("TURNBOOK_MONGODB_URI").orElse(null),
        environment
            .get("TURNBOOK_AXON_SERVER")
            .map(servers -> AxonServer.from(servers, environment))
            .orElse(null));
  }

  /** Names the event store, in words that are stored and so must not change. */
  public String eventStore() {
    return axonServer == null ? OWN_LOG : "the Axon Server context " + axonServer.context;
  }

  public List<String> profiles() {
    return Stream.of(
            databaseUrl == null ? null : POSTGRESQL,
            mongoUri == null ? null : MONGODB,
            axonServer == null ? null : AXON_SERVER)
        .filter(Objects::nonNull)
        .toList();
  }
}
