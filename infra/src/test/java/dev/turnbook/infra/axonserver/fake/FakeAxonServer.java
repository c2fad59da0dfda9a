package dev.turnbook.infra.axonserver.fake;

import io.grpc.InsecureServerCredentials;
import io.grpc.Server;
import io.grpc.ServerCredentials;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One Axon Server node with one context, on a free loopback port, with its events in memory. */
public final class FakeAxonServer implements AutoCloseable {
  static final String HOST = "127.0.0.1";

  private final EventStoreService events = new EventStoreService();
  private final CommandService commands = new CommandService();
  private final AccessCheck access;
  private final @Nullable SelfSignedCertificate certificate;
  private @Nullable Server server;
  private volatile int port;

  /** Starts listening at once. With no token, any caller is let in. */
  public FakeAxonServer(String context, @Nullable String token, boolean tls) {
    access = new AccessCheck(context, token);
    certificate = tls ? SelfSignedCertificate.create() : null;
    start();
  }

  public String address() {
    return HOST + ":" + port;
  }

  /** The PEM file that a client must trust. It is deleted on close. */
  public Path certificate() {
    return Objects.requireNonNull(certificate, "This server was made without TLS").pem();
  }

  /** Listens again on the same port, unless it is listening already. */
  public synchronized void start() {
    if (server != null) {
      return;
    }
    ServerCredentials credentials =
        certificate == null ? InsecureServerCredentials.create() : certificate.credentials();
    try {
      server =
          NettyServerBuilder.forAddress(
                  new InetSocketAddress(InetAddress.getLoopbackAddress(), port), credentials)
              .addService(new PlatformService(() -> port))
              .addService(events)
              .addService(commands)
              .intercept(access)
              // The connector pings every second, which gRPC's defaults punish by hanging up.
              .permitKeepAliveTime(500, TimeUnit.MILLISECONDS)
              .permitKeepAliveWithoutCalls(true)
              .build()
              .start();
      port = server.getPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Drops every connection and call, and keeps the events. */
  public synchronized void stop() {
    if (server == null) {
      return;
    }
    try {
      server.shutdownNow().awaitTermination();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    server = null;
  }

  /** The ids of the clients that have answered a command. */
  public Set<String> commandHandlers() {
    return commands.clientsThatAnswered();
  }

  /** The next command to be answered is handled, but its sender gets a connection error. */
  public void loseNextCommandResponse() {
    commands.loseNextResponse();
  }

  /** The next append of an aggregate's events is refused as a sequence conflict. */
  public void conflictOnNextAppend() {
    events.conflictOnNextAppend();
  }

  @Override
  public void close() {
    stop();
    if (certificate != null) {
      certificate.delete();
    }
  }
}
