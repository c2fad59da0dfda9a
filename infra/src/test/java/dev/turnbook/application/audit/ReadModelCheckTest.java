package dev.turnbook.application.audit;

import static dev.turnbook.infra.support.Chats.exchanges;
import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.turnbook.infra.cli.Commands;
import dev.turnbook.infra.sqlite.SqliteFile;
import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.PageClient;
import dev.turnbook.infra.support.Stores;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.query.projection.Projection;
import dev.turnbook.query.readmodel.ChatDocument;
import dev.turnbook.query.readmodel.KeyedTurn;
import dev.turnbook.query.readmodel.LiveReadModel;
import dev.turnbook.query.readmodel.TurnKey;
import dev.turnbook.query.readmodel.TurnRows;
import dev.turnbook.shared.event.ConversationEvent;
import dev.turnbook.shared.payload.Compression;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

/** Verifying compares the read model with the log. */
class ReadModelCheckTest {
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void alteredWordsAreNeverCalledIntact(boolean cluster) {
    Map<String, String> engines = cluster ? Stores.cluster() : Map.of();
    try (TestServer server = new TestServer(folder, engines)) {
      Api api = server.admin();
      api.send(aTurn("built", "refund?", "in full"), aTurn("other", "refund?", "half"));
      api.importMessages("imported", user("in full")).ok();
      String built = idOf(api, "built");
      String other = idOf(api, "other");
      String imported = idOf(api, "imported");
      assertThat(page(api, built)).contains("The record is intact");
      assertThat(verify(engines)).doesNotContain("yet to show").endsWith("exit 0");

      LiveReadModel readModel = server.component(LiveReadModel.class);
      readModel.update(
          rows -> {
            KeyedTurn turn = rows.turnsFrom(built, TurnKey.FIRST, 1).get(0);
            byte[] forged = TurnRows.stored(rows.turnsFrom(other, TurnKey.FIRST, 1).get(0));
            rows.removeTurn(built, turn.key());
            rows.addTurn(built, turn.key(), forged);
          });
      assertThat(page(api, built))
          .contains("not what the log gives", "turns", "another release", "was altered")
          .doesNotContain("The record is");
      assertThat(verify(engines)).contains("DIFFERENT: read-differently", built).endsWith("exit 1");

      readModel.update(
          rows -> {
            String words = new String(rows.messages(imported), UTF_8).replace("in full", "in part");
            rows.saveDocument(imported, ChatDocument.MESSAGES, words.getBytes(UTF_8));
          });
      assertThat(page(api, imported)).contains("The record is broken", "messages");
      assertThat(problem(api)).isEqualTo("read-model-edited");
      assertThat(verify(engines)).contains("BROKEN: read-model-edited", imported);

      new LogEditor(server, other).edit(2, "admin", "other");
      assertThat(problem(api)).as("the log's faults come first").isEqualTo("event-edited");
    }
  }

  /** The read model takes these events a few at a time, and the check takes them all at once. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void noHealthyChatRaisesAnAlarm(boolean cluster) {
    Map<String, String> engines = cluster ? Stores.cluster() : Map.of();
    try (TestServer server = new TestServer(folder, engines)) {
      Api api = server.admin();
      api.call("PUT", "/retention", "{\"traceDays\":1,\"transcriptDays\":3}".getBytes(UTF_8)).ok();
      for (String chat : List.of("built", "imported", "erased", "lifted")) {
        TestSpan root = aTurn(chat, "q", "a").with("user.id", "u-2").atMinute(2);
        api.send(root.tool("early").with("gen_ai.conversation.id", chat));
        api.send(root);
        api.send(
            aTurn(chat, "before", null)
                .failing("Timeout")
                .with("user.id", "u-1")
                .with("gen_ai.evaluation.name", "tone")
                .with("gen_ai.evaluation.score.value", 4));
        for (int value = 0; value < 2; value++) {
          String score = "{\"name\":\"csat\",\"value\":%d}".formatted(value);
          api.post("/conversations/" + idOf(api, chat) + "/scores", score).ok();
        }
        if (!chat.equals("built")) {
          api.importWith(chat, Map.of("metadata", Map.of("reward", 0.0)), user("other")).ok();
          api.importWith(chat, Map.of("userId", "u-3"), user("q")).ok();
          api.send(root.tool("late"));
        }
      }
      TestSpan moving = aTurn("left", "q", "a");
      api.send(moving);
      api.send(moving.laterCopy().with("gen_ai.conversation.id", "built"));
      for (int half = 0; half < 2; half++) {
        api.send(
            IntStream.range(0, 60)
                .mapToObj(i -> aTurn("long", "q", "a").atMinute(i))
                .map(turn -> turn.with("user.id", turn.traceId()))
                .toArray(TestSpan[]::new));
      }
      assertHealthy(api);

      String lifted = idOf(api, "lifted");
      api.post("/erasures", "{\"externalId\":\"erased\"}").ok();
      api.post("/erasures", "{\"externalId\":\"lifted\"}").ok();
      assertHealthy(api);
      api.call("DELETE", "/erasures/" + lifted).ok();
      api.send(aTurn("lifted", "again", "a"));
      assertHealthy(api);

      server.advance(Duration.ofDays(2));
      await().atMost(PATIENCE).until(() -> exchanges(api.read("lifted")).equals(List.of(">")));
      assertHealthy(api);
      server.advance(Duration.ofDays(2));
      await()
          .atMost(PATIENCE)
          .until(() -> api.read("imported").path("transcriptExpired").asBoolean());
      assertHealthy(api);
      api.importMessages("imported", user("q")).ok();
      assertHealthy(api);
      assertThat(verify(engines)).endsWith("exit 0");
    }
  }

  @Test
  void aHiddenOrUnreadableConversationIsFound() {
    try (TestServer server = new TestServer(folder)) {
      Api api = server.admin();
      api.send(aTurn("chat", "q", "a"));
      var rows = JdbcClient.create(SqliteFile.besideServer(folder.resolve("read-model.db")));

      rows.sql("UPDATE turn SET data = ?").param(Compression.pack(new byte[] {1})).update();
      assertThat(verify(Map.of())).contains("read-model-edited", "cannot be read");
      rows.sql("DELETE FROM head").update();
      assertThat(verify(Map.of())).contains("read-model-edited", "lacks events");
    }
  }

  @Test
  void aReadModelThatLagsIsSaidToLag() {
    try (TestServer server = new TestServer(folder)) {
      Api api = server.admin();
      api.send(aTurn("chat", "q", "a"));
      LogEditor log = new LogEditor(server, idOf(api, "chat"));
      server.component(Projection.class).stop();

      log.append(ConversationEvent.ConversationReread::new);
      assertThat(verify(Map.of())).contains("yet to show", "1 conversation.").endsWith("exit 0");

      log.append(ConversationEvent.ConversationErased::new);
      server.execute("DELETE FROM payload WHERE conversation_id = ?", log.id());
      assertThat(verify(Map.of())).contains("yet to show").endsWith("exit 0");
      assertThat(server.component(ConversationVerifier.class).verify(log.id()).behind()).isOne();
    }
  }

  /** No check may find a fault, and one must find that the read model has caught up. */
  private static void assertHealthy(Api api) {
    await()
        .atMost(PATIENCE)
        .until(
            () -> {
              JsonNode verdict = api.get("/audit/verify").ok();
              assertThat(verdict.path("ok").asBoolean()).as(verdict::toString).isTrue();
              return verdict.path("behind").asInt() == 0;
            });
  }

  private static String idOf(Api api, String chat) {
    return api.read(chat).path("id").asString();
  }

  private static String problem(Api api) {
    return api.get("/audit/verify").ok().at("/broken/problem").asString();
  }

  private static String page(Api api, String id) {
    return PageClient.signedIn(api).get("/app/conversations/" + id + "/history?verify=true").text();
  }

  private String verify(Map<String, String> engines) {
    return Commands.run(Stores.with(engines, "TURNBOOK_DATA", folder.toString()), "verify");
  }
}
