package dev.turnbook.infra.engines;

import static dev.turnbook.infra.support.Chats.exchanges;
import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Stores;
import dev.turnbook.infra.support.TestServer;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A node whose settings disagree with the stored data. */
class StartupChecksTest {
  @TempDir Path folder;
  @TempDir Path otherFolder;

  @Test
  void anEmbeddedFolderRefusesOtherSettings() {
    try (TestServer server = new TestServer(folder)) {
      server.admin().importMessages("chat", user("q")).ok();
    }

    assertRefused(folder, Map.of("TURNBOOK_SECRET_KEY", Stores.SECRET_KEY), "another secret key");
    assertRefused(
        folder,
        Map.of("TURNBOOK_AXON_SERVER", "127.0.0.1:1"),
        "events of this database are in the SQL database");
    assertRefused(
        folder,
        Map.of("TURNBOOK_DATABASE_URL", "jdbc:postgresql://127.0.0.1:1/none"),
        "turnbook migrate");
    try (TestServer server = new TestServer(folder)) {
      server.execute(
          "INSERT INTO flyway_schema_history SELECT 99, '99', 'later', type, 'V99__later.sql', 1, installed_by, installed_on, 1, success FROM flyway_schema_history LIMIT 1");
    }
    assertRefused(folder, Map.of(), "newer release");
  }

  @Test
  void aSecondNodeNeedsTheSecretKeyAndMongoDb() {
    Map<String, String> settings = Stores.postgres();
    try (TestServer first = new TestServer(folder, settings)) {
      assertRefused(
          otherFolder, Stores.with(settings, "TURNBOOK_SECRET_KEY", ""), "another secret key");
      assertRefused(otherFolder, settings, "TURNBOOK_MONGODB_URI");

      first.admin().send(aTurn("chat", "q", "a"));
      assertThat(exchanges(first.admin().read("chat"))).containsExactly("q>a");
    }
    assertRefused(folder, Map.of(), "Set TURNBOOK_DATABASE_URL");
    assertRefused(folder, Stores.postgres(), "projected from another database");
  }

  private static void assertRefused(Path folder, Map<String, String> settings, String cause) {
    assertThat(TestServer.refusal(folder, settings)).contains(cause);
  }
}
