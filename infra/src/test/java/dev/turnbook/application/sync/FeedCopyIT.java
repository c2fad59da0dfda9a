package dev.turnbook.application.sync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.turnbook.application.database.Database;
import dev.turnbook.application.database.SqlDatabase;
import dev.turnbook.application.settings.DataFolder;
import dev.turnbook.infra.postgres.PostgresDatabase;
import dev.turnbook.infra.sqlite.SqliteFile;
import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.JarProcess;
import dev.turnbook.infra.support.Stores;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A copy that follows the feed through every kind of change. {@code -Dseed=N} draws other traffic.
 */
class FeedCopyIT {
  private static final long SEED = Long.getLong("seed", 1);
  private static final int WRITES = 40;

  private final MixedTraffic traffic = new MixedTraffic(SEED);
  private final FeedCopy copy = new FeedCopy();

  @TempDir Path folder;
  private Map<String, String> settings;

  @ParameterizedTest(name = "on PostgreSQL with MongoDB: {0}")
  @ValueSource(booleans = {false, true})
  void aCopyKeptByTheFeedEqualsAnExport(boolean cluster) throws IOException {
    settings =
        Stores.with(
            cluster ? Stores.cluster() : Map.of(),
            "TURNBOOK_ADMIN_KEY",
            "key",
            "TURNBOOK_DATA",
            folder.resolve("data").toString());
    String rebuild;

    try (Life life = new Life()) {
      life.api
          .call("PUT", "/retention", "{\"traceDays\":1,\"transcriptDays\":1}".getBytes(UTF_8))
          .ok();
      life.write(2 * WRITES);
      rebuild = "/rebuilds/" + life.api.call("POST", "/rebuilds").ok().path("id").asString();
      life.write(3);
    }
    ageWhatIsStored();

    try (Life life = new Life()) {
      life.write(WRITES);
      await()
          .atMost(Duration.ofMinutes(2))
          .until(() -> life.api.get(rebuild).ok().path("state").asString().equals("ready"));
      life.api.call("POST", rebuild + "/switch").ok();
      life.write(WRITES);
    }

    try (Life life = new Life()) {
      life.write(WRITES / 2);
      life.api.call("POST", rebuild + "/rollback").ok();
      life.write(WRITES / 2);
      life.stopFollowing();
      life.api.get("/stats").ok();
      while (copy.followOnePage(life.api)) {}

      assertThat(copy.rows)
          .as("seed %d", SEED)
          .hasSizeGreaterThan(10)
          .isEqualTo(FeedCopy.export(life.api, ""));
      assertThat(copy.rows.toString())
          .contains("The trace has expired", "\"transcript_expired\":true");
      assertThat(life.api.get("/erasures").ok().path("items")).isNotEmpty();
      assertThat(life.api.get("/set-aside").ok().path("items")).isEmpty();
      assertThat(life.api.get("/audit/verify").ok().path("ok").asBoolean()).isTrue();
    }
  }

  /** The jar's clock cannot be moved, so the ages that retention goes by are. */
  private void ageWhatIsStored() {
    String url = settings.get("TURNBOOK_DATABASE_URL");
    try (DataFolder data = DataFolder.lock(folder.resolve("data"));
        SqlDatabase stored = url == null ? SqliteFile.writeSide(data) : new PostgresDatabase(url)) {
      long age = Duration.ofDays(2).toMillis();
      Database db = new Database(stored);
      db.update("UPDATE trace_part SET received_at = received_at - ?", age);
      db.update("UPDATE imported_payload SET imported_at = imported_at - ?", age);
    }
  }

  /** One run of the jar with the copy following it. It ends with a kill, whatever is under way. */
  private final class Life implements AutoCloseable {
    private final JarProcess jar = new JarProcess(folder, settings, "serve");
    private final AtomicBoolean ended = new AtomicBoolean();
    private final Api api = jar.awaitServer("key");
    private final CompletableFuture<Void> following =
        CompletableFuture.runAsync(this::follow, work -> new Thread(work).start());

    Life() throws IOException {}

    void write(int writes) {
      for (int i = 0; i < writes; i++) {
        traffic.write(api);
      }
    }

    void stopFollowing() {
      ended.set(true);
      following.join();
    }

    @Override
    public void close() {
      ended.set(true);
      jar.close();
      following.join();
    }

    private void follow() {
      try {
        while (!ended.get()) {
          if (!copy.followOnePage(api)) {
            LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
          }
        }
      } catch (RuntimeException e) {
        if (!ended.get()) {
          throw e;
        }
      }
    }
  }
}
