package dev.turnbook.application.sync;

import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.application.settings.Environment;
import dev.turnbook.application.settings.Settings;
import dev.turnbook.infra.axonserver.fake.FakeAxonServer;
import dev.turnbook.infra.migrate.Migration;
import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Stores;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ChangeFeedTest {
  private final FeedClient client = new FeedClient(null);

  @TempDir Path folder;

  private static String imported(Api api, String chat) {
    return api.importMessages(chat, user("q")).ok().path("id").asString();
  }

  @Test
  void itTellsWhatBecameOfEachConversationAndOfNothingElse() {
    Api api = TestServer.shared().newWorkspace();
    imported(TestServer.shared().newWorkspace(), "another's");
    api.send(aTurn("test", "q", "a").with("voxli_test_id", "run"), aTurn("silent", null, null));
    api.post("/erasures", "{\"externalId\":\"silent\"}").ok();
    assertThat(client.next(api)).isEmpty();

    api.send(aTurn("built", "q", "a"));
    String built = api.read("built").path("id").asString();
    String imported = imported(api, "imported");
    api.send(aTurn("built", "r", "b"));
    assertThat(client.next(api)).containsExactly(imported + " updated", built + " updated");

    api.call("PUT", "/tests/built").ok();
    api.send(aTurn("built", "s", "c"));
    assertThat(client.next(api)).containsExactly(built + " withdrawn");
    api.send(aTurn("built", "t", "d"));
    assertThat(client.next(api)).isEmpty();

    api.call("DELETE", "/conversations/" + imported).ok();
    api.post("/erasures", "{\"externalId\":\"built\"}").ok();
    assertThat(api.call("DELETE", "/erasures/" + imported).status()).isLessThan(300);
    imported(api, "imported");
    assertThat(client.next(api)).containsExactly(imported + " erased", built + " erased");
    assertThat(client.next(api)).containsExactly(imported + " updated");
    assertThat(client.next(api)).isEmpty();
  }

  @Test
  void aCursorOutlivesTheReadModelButFitsNoOtherLogOrWorkspace() throws IOException {
    try (TestServer server = new TestServer(folder)) {
      imported(server.admin(), "first");
      assertThat(client.next(server.admin())).hasSize(1);
      String second = imported(server.admin(), "second");
      server.rebuildReadModel();
      assertThat(client.next(server.admin())).containsExactly(second + " updated");

      String path = "/changes?cursor=" + client.cursor;
      assertThat(server.newWorkspace().call("GET", path).refusal()).startsWith("400 cursor is not");
      assertThat(TestServer.shared().admin().call("GET", path).refusal()).startsWith("400 cursor");
      server.execute("UPDATE event SET event_id = 'other-' || position");
      assertThat(server.admin().call("GET", path).refusal())
          .startsWith("400 cursor")
          .contains("restore");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void itPassesAConversationThatWasSetAsideAndListsItOnceMended(boolean byProjectingAgain)
      throws IOException {
    try (TestServer server = new TestServer(folder)) {
      String other = imported(server.admin(), "other");
      String stuck = imported(server.admin(), "stuck");
      String doomed = imported(server.admin(), "doomed");
      server.execute("UPDATE payload SET id = -id WHERE conversation_id <> ?", other);
      server.rebuildReadModel();
      assertThat(server.admin().get("/stats").ok().path("conversations").asInt()).isOne();
      assertThat(client.next(server.admin())).containsExactly(other + " updated");

      server.admin().call("DELETE", "/conversations/" + other).ok();
      server.admin().post("/erasures", "{\"externalId\":\"doomed\"}").ok();
      assertThat(client.next(server.admin()))
          .containsExactly(other + " erased", doomed + " erased");
      assertThat(client.next(server.admin())).isEmpty();

      server.execute("UPDATE payload SET id = -id WHERE id < 0");
      if (byProjectingAgain) {
        server.rebuildReadModel();
      } else {
        server.admin().post("/set-aside/retry", "").ok();
      }
      assertThat(client.next(server.admin())).containsExactly(stuck + " updated");
      assertThat(client.next(server.admin())).isEmpty();
      assertThat(
              server
                  .sql()
                  .sql("SELECT conversation_id FROM event WHERE type = 'conversation-reread'")
                  .query(String.class)
                  .list())
          .containsExactly(stuck);
    }
  }

  @Test
  void anEventThatCannotBeReadStopsNoOtherChange() throws IOException {
    try (TestServer server = new TestServer(folder)) {
      String damaged = imported(server.admin(), "damaged");
      String other = imported(server.admin(), "other");
      server.execute(
          "UPDATE event SET json = ? WHERE conversation_id = ? AND sequence = 1",
          new byte[] {'{'},
          damaged);
      server.rebuildReadModel();

      assertThat(client.next(server.admin())).containsExactly(other + " updated");
      assertThat(client.next(server.admin())).isEmpty();
    }
  }

  /**
   * What the feed must not read is made unreadable: another workspace's events, and all history.
   */
  @Test
  void aPageReadsNeitherTheWholeLogNorAChatsHistory() throws Exception {
    try (TestServer server = new TestServer(folder)) {
      Api quiet = server.newWorkspace();
      String chat = imported(quiet, "chat");
      server
          .admin()
          .send(
              IntStream.range(0, 700)
                  .mapToObj(i -> aTurn("busy-" + i, "q", "a"))
                  .toArray(TestSpan[]::new));
      String later = imported(quiet, "later");
      imported(quiet, "chat");
      quiet.get("/stats").ok();
      server.execute("UPDATE event SET stored_at = 'never' WHERE position BETWEEN 1100 AND 1500");
      try (var rows =
              DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("read-model.db"));
          var statement = rows.createStatement()) {
        statement.execute("DELETE FROM history");
      }

      assertThat(client.page(quiet, 1))
          .singleElement()
          .matches(item -> item.path("id").asString().equals(chat));
      assertThat(client.next(quiet)).containsExactly(later + " updated", chat + " updated");
      assertThat(client.next(quiet)).isEmpty();
    }
  }

  @Test
  void itSkipsNothingUnderConcurrentWriters() {
    Api api = TestServer.shared().newWorkspace();
    assertSkipsNothing(List.of(api));
  }

  @Test
  void itSkipsNothingOnTwoNodes() {
    Map<String, String> cluster = Stores.cluster();
    try (TestServer one = new TestServer(folder.resolve("one"), cluster);
        TestServer two = new TestServer(folder.resolve("two"), cluster)) {
      assertSkipsNothing(List.of(one.admin(), two.admin()));
    }
  }

  @Test
  void aCursorOutlivesAMigrationToAxonServer() throws Exception {
    String second;
    try (TestServer server = new TestServer(folder)) {
      imported(server.admin(), "first");
      assertThat(client.next(server.admin())).hasSize(1);
      second = imported(server.admin(), "second");
    }
    try (FakeAxonServer axon = new FakeAxonServer("default", null, false)) {
      Map<String, String> settings =
          Map.of("TURNBOOK_AXON_SERVER", axon.address(), "TURNBOOK_DATA", folder.toString());
      new Migration(Settings.from(new Environment(settings)), new PrintWriter(new StringWriter()))
          .run();
      try (TestServer server = new TestServer(folder, settings)) {
        String third = imported(server.admin(), "third");
        assertThat(client.next(server.admin()))
            .containsExactly(second + " updated", third + " updated");
      }
    }
  }

  /** Most chats are written once, so a later change cannot hide that one was skipped. */
  private void assertSkipsNothing(List<Api> nodes) {
    int writers = 4;
    int rounds = 15;
    ExecutorService threads = Executors.newFixedThreadPool(writers);
    CompletableFuture<?> writing =
        CompletableFuture.allOf(
                IntStream.range(0, writers)
                    .mapToObj(
                        writer ->
                            CompletableFuture.runAsync(
                                () -> {
                                  Api api = nodes.get(writer % nodes.size());
                                  for (int round = 0; round < rounds; round++) {
                                    imported(api, "imported-" + writer + '-' + round);
                                    api.sendWithoutWaiting(
                                        List.of(
                                            aTurn("built-" + writer + '-' + round, "q", "a"),
                                            aTurn("shared", "q", "a")));
                                  }
                                },
                                threads))
                    .toArray(CompletableFuture[]::new))
            .thenRun(() -> nodes.get(0).get("/stats").ok());
    threads.shutdown();

    Map<String, Long> copy = new HashMap<>();
    boolean upToDate = false;
    for (int turn = 0; !upToDate; turn++) {
      boolean written = writing.isDone();
      List<JsonNode> page = client.page(nodes.get(turn % nodes.size()), 7);
      for (JsonNode change : page) {
        String id = change.path("id").asString();
        long version = change.path("version").asLong();
        assertThat(version).isGreaterThan(copy.getOrDefault(id, 0L));
        assertThat(
                nodes
                    .get((turn + 1) % nodes.size())
                    .call("GET", "/conversations/" + id)
                    .ok()
                    .path("version")
                    .asLong())
            .isGreaterThanOrEqualTo(version);
        copy.put(id, version);
      }
      upToDate = written && page.isEmpty();
    }
    writing.join();

    assertThat(copy)
        .hasSize(2 * writers * rounds + 1)
        .isEqualTo(
            nodes
                .get(0)
                .get("/conversations?limit=1000")
                .ok()
                .path("items")
                .valueStream()
                .collect(
                    Collectors.toMap(
                        item -> item.path("id").asString(),
                        item -> item.path("version").asLong())));
  }
}
