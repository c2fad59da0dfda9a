package dev.turnbook.infra.migrate;

import static dev.turnbook.infra.support.Chats.exchanges;
import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnbook.application.settings.Environment;
import dev.turnbook.application.settings.Settings;
import dev.turnbook.infra.axon.EventSerializer;
import dev.turnbook.infra.axonserver.fake.FakeAxonServer;
import dev.turnbook.infra.postgres.PostgresDatabase;
import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Stores;
import dev.turnbook.infra.support.SuiteApi;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.query.history.log.EventLog;
import dev.turnbook.shared.identity.Scope;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

class MigrationTest {
  private static final Map<String, String> KEY = Map.of("TURNBOOK_SECRET_KEY", Stores.SECRET_KEY);

  @TempDir Path folder;

  private final TestSpan held = aTurn(null, "r", "b").atMinute(1);
  private List<JsonNode> answers;
  private List<String> events;
  private String readKey;
  private String result;

  @BeforeEach
  void fillAnEmbeddedFolder() {
    try (TestServer server = new TestServer(folder, KEY)) {
      Api api = server.admin();
      api.send(aTurn("chat", "q", "a"), aTurn("test", "q", "a").with("voxli_test_id", "run"), held);
      api.importWith("chat", Map.of("metadata", Map.of("a", 1)), user("q")).ok();
      SuiteApi suite = SuiteApi.create(api);
      suite.add("{'conversationId':'%s'}", api.read("chat").path("id").asString()).ok();
      result = suite.beginOne().path();
      api.post(result + "/messages", "{}").ok();
      readKey = server.keyOf("default", Scope.READ).key();
      answers = answers(api);
      events = events(server);
    }
  }

  @Test
  void aMigrationToPostgresGoesOnAfterAFailureAndKeepsEverything() {
    Map<String, String> cluster = Stores.cluster();
    try (PostgresDatabase target = new PostgresDatabase(cluster.get("TURNBOOK_DATABASE_URL"))) {
      JdbcClient.create(target)
          .sql("ALTER TABLE trace_part ADD CONSTRAINT broken CHECK (false)")
          .update();
      assertThatThrownBy(() -> migrate(cluster)).hasMessageContaining("broken");
      assertThat(TestServer.refusal(folder.resolve("other"), cluster))
          .contains("migration into this database is unfinished");
      JdbcClient.create(target).sql("ALTER TABLE trace_part DROP CONSTRAINT broken").update();
    }

    assertMigrates(cluster);
    assertThatThrownBy(() -> migrate(cluster)).hasMessageContaining("migrated already");
  }

  @Test
  void noEmbeddedCopyOutlivesAMigrationOfThisReleaseOrTheFirst() throws IOException {
    byte[] embedded = Files.readAllBytes(folder.resolve("turnbook.db"));
    Map<String, String> cluster = Stores.cluster();
    migrate(cluster);
    assertThat(folder).isDirectoryNotContaining("glob:**.db*");

    Path kept = Files.writeString(folder.resolve("turnbook.db.migrated"), "no database");
    new TestServer(folder, cluster).close();
    assertThat(kept).as("unreadable").exists();

    Files.write(kept, embedded);
    new TestServer(folder, Stores.cluster()).close();
    assertThat(kept).as("beside another database").exists();
    new TestServer(folder, cluster).close();
    assertThat(folder).isDirectoryNotContaining("glob:**.db*");
  }

  @Test
  void eventsMoveToAxonServer() {
    try (FakeAxonServer axon = new FakeAxonServer("default", null, false)) {
      assertMigrates(Stores.with(KEY, "TURNBOOK_AXON_SERVER", axon.address()));
    }
  }

  @Test
  void aDatabaseInUseIsNeverOverwritten() {
    Map<String, String> postgres = Stores.postgres();
    try (TestServer other = new TestServer(folder.resolve("other"), postgres)) {
      other.admin().importMessages("theirs", user("q")).ok();
    }

    assertThatThrownBy(() -> migrate(postgres)).hasMessageContaining("holds conversations already");
  }

  private void assertMigrates(Map<String, String> settings) {
    migrate(settings);
    try (TestServer server = new TestServer(folder, settings)) {
      assertThat(answers(server.admin().withKey(readKey))).isEqualTo(answers);
      assertThat(events(server)).isEqualTo(events);

      server.admin().send(held.tool("lookup").with("session.id", "chat"));
      assertThat(exchanges(server.admin().read("chat"))).containsExactly("q>a", "r>b");
    }
  }

  private void migrate(Map<String, String> settings) {
    try {
      new Migration(
              Settings.from(
                  new Environment(Stores.with(settings, "TURNBOOK_DATA", folder.toString()))),
              new PrintWriter(new StringWriter()))
          .run();
    } catch (InterruptedException | IOException e) {
      throw new AssertionError(e);
    }
  }

  private List<JsonNode> answers(Api api) {
    return List.of(
        api.call("GET", "/suites").ok(),
        api.get(result).ok(),
        api.get("/conversations").ok(),
        api.read("chat"),
        api.get("/tests/run").ok(),
        api.get("/stats").ok());
  }

  /** Each event as its stored bytes and its hash. */
  private static List<String> events(TestServer server) {
    return server
        .component(EventLog.class)
        .after(server.admin().read("chat").path("id").asString(), 0)
        .stream()
        .map(
            event ->
                new String(
                        event.serializePayload(new EventSerializer(), byte[].class).getData(),
                        UTF_8)
                    + event.getMetaData().get("hash"))
        .toList();
  }
}
