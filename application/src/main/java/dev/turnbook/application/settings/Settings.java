package dev.turnbook.application.settings;

import dev.turnbook.command.http.body.BodyLimit;
import dev.turnbook.command.http.outbound.OutboundHosts;
import dev.turnbook.shared.failure.OperatorError;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What the {@code TURNBOOK_} variables say.
 *
 * @param port 0 takes any free port, here and for gRPC
 * @param publicUrl absent when people reach the server at the address that it listens on
 * @param signOn absent when only keys sign in
 * @param adminKey absent when the server is to make and keep its own
 * @param secretKey absent when it is kept in the data folder
 * @param questionTokens what one workspace's questions may take in a day
 */
public record Settings(
    Path data,
    String host,
    int port,
    int grpcPort,
    @Nullable URI publicUrl,
    @Nullable SignOnSettings signOn,
    @Nullable String adminKey,
    @Nullable String secretKey,
    Engines engines,
    OutboundHosts outboundHosts,
    BodyLimit exportLimit,
    long questionTokens) {
  public static final String QUESTION_TOKENS = "TURNBOOK_QUESTION_TOKENS";
  static final String PUBLIC_URL = "TURNBOOK_PUBLIC_URL";

  public static Settings from(Environment environment) {
    return new Settings(
        Path.of(environment.get("TURNBOOK_DATA").orElse("turnbook-data"))
            .toAbsolutePath()
            .normalize(),
        environment.get("TURNBOOK_HOST").orElse("127.0.0.1"),
        environment.port("TURNBOOK_PORT", 4318),
        environment.port("TURNBOOK_GRPC_PORT", 4317),
        environment.origin(PUBLIC_URL).orElse(null),
        SignOnSettings.from(environment).orElse(null),
        environment.get("TURNBOOK_ADMIN_KEY").orElse(null),
        environment.get("TURNBOOK_SECRET_KEY").orElse(null),
        Engines.from(environment),
        OutboundHosts.parse(environment.get(OutboundHosts.SETTING).orElse("")),
        BodyLimit.ofExports(environment.mebibytes("TURNBOOK_MAX_EXPORT_MB", 64)),
        environment.count(QUESTION_TOKENS, 1_000_000));
  }

  /** Where a client on this machine reaches a server that listens on the given port. */
  public URI url(int boundPort) {
    String reachable = host.equals("0.0.0.0") || host.equals("::") ? "127.0.0.1" : host;
    try {
      return new URI("http", null, reachable, boundPort, null, null, null);
    } catch (URISyntaxException e) {
      throw new OperatorError(
          "TURNBOOK_HOST must be a host name or an address, not \"" + host + '"', e);
    }
  }

  @Override
  public String toString() {
    return "Settings without their secrets: " + data;
  }
}
