package dev.turnbook.infra.support;

import dev.turnbook.application.settings.Environment;
import dev.turnbook.application.settings.Settings;
import dev.turnbook.infra.server.Server;
import dev.turnbook.reader.turn.TraceReader;
import dev.turnbook.shared.failure.OperatorError;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.shared.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.awaitility.Awaitility;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.SmartLifecycle;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionOperations;
import org.springframework.util.FileSystemUtils;

/** The real application, in this process, on a free loopback port and a clock that tests move. */
public final class TestServer implements AutoCloseable {
  public static final String ADMIN_KEY = "admin-key-of-the-tests";

  private static final AtomicLong KEYS = new AtomicLong();
  private static TestServer shared;

  private final AtomicReference<Duration> ahead = new AtomicReference<>(Duration.ZERO);
  private final Path folder;
  private final TraceReader reader;
  private final Map<String, String> settings;
  private Server server;

  // For waits that name no limit of their own, since the forks share the processors.
  static {
    Awaitility.setDefaultTimeout(Duration.ofSeconds(30));
  }

  public TestServer(Path folder) {
    this(folder, Map.of());
  }

  public TestServer(Path folder, Map<String, String> settings) {
    this(folder, settings, TraceReader.CURRENT);
  }

  public TestServer(Path folder, Map<String, String> settings, TraceReader reader) {
    this.reader = reader;
    this.folder = folder;
    this.settings = settings;
    start();
  }

  /** What a server says when it refuses to start. */
  public static String refusal(Path folder, Map<String, String> settings) {
    Throwable failure = Assertions.catchThrowable(() -> new TestServer(folder, settings).close());
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .filter(OperatorError.class::isInstance)
        .findFirst()
        .orElseThrow(() -> new AssertionError("It was not refused", failure))
        .getMessage();
  }

  /** One server for all the tests that do not disturb it. Each takes a workspace of its own. */
  public static synchronized TestServer shared() {
    if (shared == null) {
      try {
        Path folder = Files.createTempDirectory("turnbook-test-");
        SpringApplication.getShutdownHandlers()
            .add(() -> FileSystemUtils.deleteRecursively(folder.toFile()));
        shared = new TestServer(folder);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return shared;
  }

  public void start() {
    Environment environment =
        new Environment(
            Stores.with(
                settings,
                "TURNBOOK_DATA",
                folder.toString(),
                "TURNBOOK_PORT",
                "0",
                "TURNBOOK_GRPC_PORT",
                "0",
                "TURNBOOK_ADMIN_KEY",
                ADMIN_KEY));
    InstantSource time = () -> Instant.now().plus(ahead.get());
    server = Server.start(Settings.from(environment), time.withZone(ZoneOffset.UTC), reader);
  }

  public Api admin() {
    return new Api(server.url(), ADMIN_KEY);
  }

  public int grpcPort() {
    return server.grpcPort();
  }

  public Api newWorkspace() {
    return keyOf("workspace-" + UUID.randomUUID(), Scope.ADMIN);
  }

  /** A new key in the workspace of this name, which is made if there is none. */
  public Api keyOf(String workspace, Scope scope) {
    Api.Reply made =
        admin().post("/workspaces", Json.OWN.writeValueAsString(Map.of("name", workspace)));
    if (made.status() == 409 || scope != Scope.ADMIN) {
      String id =
          sql()
              .sql("SELECT id FROM workspace WHERE name = ?")
              .param(workspace)
              .query(String.class)
              .single();
      Map<String, Object> key =
          Map.of(
              "name",
              scope.label() + '-' + KEYS.incrementAndGet(),
              "scopes",
              List.of(scope.label()));
      made = admin().post("/workspaces/" + id + "/keys", Json.OWN.writeValueAsString(key));
    }
    return admin().withKey(made.ok().path("key").asString());
  }

  public void advance(Duration time) {
    ahead.updateAndGet(time::plus);
  }

  public ConfigurableApplicationContext context() {
    return server.context();
  }

  public <T> T component(Class<T> type) {
    return server.context().getBean(type);
  }

  /** Restarts without the embedded read model, which is then projected from the log. */
  public void rebuildReadModel() throws IOException {
    close();
    Files.delete(folder.resolve("read-model.db"));
    start();
  }

  /** Stops one background thread, by its bean's name. */
  public void stop(String loop) {
    server.context().getBean(loop, SmartLifecycle.class).stop();
  }

  /** Reads the write database. */
  public JdbcClient sql() {
    return component(JdbcClient.class);
  }

  /** Changes the write database behind the application's back. */
  public void execute(String statement, Object... values) {
    component(TransactionOperations.class)
        .executeWithoutResult(status -> sql().sql(statement).params(values).update());
  }

  @Override
  public void close() {
    server.close();
  }
}
