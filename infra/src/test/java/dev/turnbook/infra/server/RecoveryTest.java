package dev.turnbook.infra.server;

import static dev.turnbook.infra.support.Chats.assistant;
import static dev.turnbook.infra.support.Chats.exchanges;
import static dev.turnbook.infra.support.Chats.stepNames;
import static dev.turnbook.infra.support.Chats.texts;
import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.turnbook.application.jobs.BackgroundLoop;
import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.reader.otlp.OtlpEncoding;
import dev.turnbook.shared.work.WakeUp;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Damage done behind the server's back, and how the server gets over it. */
class RecoveryTest {
  @TempDir Path folder;
  private TestServer server;

  @BeforeEach
  void start() {
    server = new TestServer(folder);
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void aDeletedReadModelIsProjectedAgainToTheSameResult() throws IOException {
    TestSpan moved = aTurn(null, "q", "a").withResource("session.id", "first");
    server
        .admin()
        .send(
            moved,
            aTurn("imported", "Hello", "Draft"),
            aTurn("test", "q", "a").with("voxli_test_id", "run"));
    server.admin().send(moved.tool("lookup").with("session.id", "second"));
    server
        .admin()
        .importWith("imported", Map.of("metadata", Map.of("a", 1)), user("Hello"), assistant("Hi"));
    List<JsonNode> before = everything();

    server.rebuildReadModel();

    assertThat(server.admin().call("GET", "/conversations").ok()).isEqualTo(before.get(0));
    assertThat(everything()).isEqualTo(before);
  }

  @Test
  void aTraceThatCannotBeMergedIsSetAsideAloneAndCanBeRetried() {
    Api api = server.admin();
    TestSpan damaged = aTurn("damaged", "q", "a");
    api.send(damaged);
    byte[] intact = damagePayloadOfSpans();

    api.send(aTurn("before", "q", "a"), damaged.tool("lookup"), aTurn("after", "q", "a"));

    assertThat(api.listed("")).containsExactlyInAnyOrder("before", "damaged", "after");
    assertThat(api.get("/set-aside").ok().at("/items/0/stage").asString()).isEqualTo("merge");
    server.execute("UPDATE payload SET data = ? WHERE data = ?", intact, new byte[1]);
    assertThat(api.call("POST", "/set-aside/retry").ok().path("retried").asInt()).isEqualTo(1);
    assertThat(stepNames(api.read("damaged").at("/turns/0"))).containsExactly("lookup");
    assertThat(api.get("/set-aside").ok().path("total").asInt()).isZero();
  }

  @Test
  void aConversationThatCannotBeProjectedIsSetAsideAloneAndCanBeRetried() throws IOException {
    server.admin().send(aTurn("damaged", "q", "a"));
    byte[] intact = damagePayloadOfSpans();
    server.admin().send(aTurn("healthy", "q", "a"));
    server.rebuildReadModel();
    Api api = server.admin();

    api.send(aTurn("damaged", "r", "b").atMinute(1));

    assertThat(api.listed("")).containsExactly("healthy");
    assertThat(api.get("/set-aside").ok().at("/items/0/stage").asString()).isEqualTo("projection");
    server.execute("UPDATE payload SET data = ? WHERE data = ?", intact, new byte[1]);
    api.call("POST", "/set-aside/retry").ok();
    assertThat(exchanges(api.read("damaged"))).containsExactly("q>a", "r>b");
    List<byte[]> unfolded =
        server.component(ReadModel.class).read(rows -> rows.pendingSums("default"));
    assertThat(unfolded).isEmpty();
    assertThat(api.get("/set-aside").ok().path("total").asInt()).isZero();
  }

  @Test
  void aFullBacklogTurnsSendersAwayButNotImports() {
    Api api = server.admin();
    server.stop("merging");
    server.execute(
        "INSERT INTO inbox (workspace, key_id, actor, received_at, size, data) VALUES ('default', 'k', 'k', 0, ?, ?)",
        512L << 20,
        new byte[1]);

    Api.Reply reply =
        api.call(
            "POST",
            "/traces",
            OtlpEncoding.JSON.write(TestSpan.request(List.of(aTurn("chat", "q", "a")))));

    assertThat(List.of(reply.status(), reply.header("Retry-After"))).containsExactly(503, "5");
    assertThat(
            texts(api.call("GET", api.importMessages("chat", user("q")).header("Location")).ok()))
        .containsExactly("q");
  }

  @Test
  void aLostLoopFailsTheHealthCheck() {
    Api api = server.admin();
    assertThat(api.call("GET", "/health").status()).isEqualTo(200);
    var loop =
        new BackgroundLoop(
            "sweeping",
            new WakeUp(),
            () -> {
              throw new AssertionError("Nothing catches this");
            });
    server.context().getBeanFactory().registerSingleton("sweeping", loop);

    loop.start();

    await()
        .dontCatchUncaughtExceptions()
        .untilAsserted(
            () ->
                assertThat(api.call("GET", "/health").refusal())
                    .startsWith("503")
                    .contains("stopped sweeping"));
  }

  private byte[] damagePayloadOfSpans() {
    byte[] intact =
        server
            .sql()
            .sql("SELECT data FROM payload WHERE kind = 'SPANS'")
            .query((row, n) -> row.getBytes(1))
            .single();
    server.execute("UPDATE payload SET data = ? WHERE kind = 'SPANS'", (Object) new byte[1]);
    return intact;
  }

  private List<JsonNode> everything() {
    Api api = server.admin();
    return List.of(
        api.get("/conversations").ok(),
        api.get("/stats").ok(),
        api.get("/tests").ok(),
        api.get("/tests/run").ok(),
        api.read("second"),
        api.read("imported"));
  }
}
