package dev.turnbook.application.privacy;

import static dev.turnbook.infra.support.Chats.exchanges;
import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.turnbook.application.database.SqlDatabase;
import dev.turnbook.infra.sqlite.SqliteFile;
import dev.turnbook.infra.support.AgentChat;
import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Chats;
import dev.turnbook.infra.support.Everywhere;
import dev.turnbook.infra.support.Stores;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.quality.review.Reviewer;
import dev.turnbook.shared.message.Message;
import dev.turnbook.shared.payload.Compression;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionTemplate;
import tools.jackson.databind.JsonNode;

class ErasedBytesTest {
  private static final String SECRET = Everywhere.incompressible(1);
  private static final String CHAT_ID = Everywhere.incompressible(2);
  private static final String NEIGHBOURS = Everywhere.incompressible(3);

  /** A code that an agent made up, and one that it made up in a trace. */
  private static final List<String> CODES = List.of("PX-55120", "QZ-77341");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void noStoreHoldsAnErasedChatAndItsNeighbourStays(boolean cluster) throws IOException {
    Map<String, String> settings = cluster ? Stores.cluster() : Map.of();
    try (TestServer server = new TestServer(folder, settings)) {
      Api api = server.admin();
      Everywhere stores = new Everywhere(folder, settings, server);
      TestSpan moved = aTurn(null, SECRET, "a").withResource("session.id", "neighbour");
      TestSpan root =
          aTurn(CHAT_ID, SECRET, "b")
              .atMinute(1)
              .with("user.id", SECRET)
              .with("voxli_test_id", SECRET);
      TestSpan later = aTurn(CHAT_ID, SECRET, "c").atMinute(2);
      api.send(
          moved,
          root,
          aTurn("neighbour", NEIGHBOURS, "d").atMinute(3),
          later.tool("held").with("note", SECRET));
      api.send(moved.tool("names it better").with("session.id", CHAT_ID));
      api.importWith(CHAT_ID, Map.of("metadata", Map.of("email", SECRET)), user(SECRET)).ok();
      String id =
          api.importMessages(CHAT_ID, user("replaced " + SECRET)).ok().path("id").asString();
      String signalled = withSignalsAndRemarks(api);
      assertThat(CODES).allMatch(stores::holds);
      setAside(
          server,
          root.tool("failed to merge").with("note", SECRET),
          aTurn("neighbour", "set aside", "e").atMinute(4));
      assertThat(List.of(stores.holds(SECRET), stores.holds(CHAT_ID))).containsOnly(true);

      api.call("DELETE", "/conversations/" + id).ok();
      api.call("DELETE", "/conversations/" + signalled).ok();
      erase(api, "signalled in traces");
      api.send(moved, root, root.tool("late").with("note", SECRET), later);

      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> !stores.holds(SECRET) && !stores.holds(CHAT_ID));
      await().atMost(Duration.ofMinutes(1)).until(() -> CODES.stream().noneMatch(stores::holds));
      assertThat(stores.holds(NEIGHBOURS)).isTrue();
      api.call("POST", "/set-aside/retry").ok();
      assertThat(exchanges(api.read("neighbour")))
          .containsExactly(NEIGHBOURS + ">d", "set aside>e");
      assertThat(api.get("/audit/verify").ok().path("ok").asBoolean()).isTrue();
      if (!cluster) {
        List<JsonNode> before = List.of(api.get("/conversations").ok(), api.get("/stats").ok());
        server.rebuildReadModel();
        assertThat(
                List.of(
                    server.admin().get("/conversations").ok(), server.admin().get("/stats").ok()))
            .isEqualTo(before);
        assertThat(server.admin().get("/conversations/" + id).status()).isEqualTo(410);
        assertThat(server.admin().get("/set-aside").ok().path("total").asInt()).isZero();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void whatChatsShareGoesWithTheLastOfThem(boolean cluster) {
    Map<String, String> settings = cluster ? Stores.cluster() : Map.of();
    try (TestServer server = new TestServer(folder, settings)) {
      Api api = server.admin();
      Everywhere stores = new Everywhere(folder, settings, server);
      String prompt = AgentChat.prose(1, 9000) + NEIGHBOURS + AgentChat.prose(2, 3000);
      List<AgentChat> chats =
          Stream.of("first", "second", "third").map(id -> new AgentChat(id, prompt)).toList();
      for (int turn = 0; turn < 3; turn++) {
        for (AgentChat chat : chats) {
          api.send(chat.turn(turn == 0 && chat == chats.get(1) ? SECRET : "question", 2));
        }
      }
      assertThat(
              server
                  .sql()
                  .sql("SELECT id FROM payload WHERE kind = 'COMMON_TEXT'")
                  .query(Long.class)
                  .list())
          .isNotEmpty();
      JsonNode third = api.read("third");

      erase(api, "second");
      await().atMost(Duration.ofMinutes(1)).until(() -> !stores.holds(SECRET));
      erase(api, "first");
      assertThat(api.read("third")).isEqualTo(third);
      assertThat(api.get("/audit/verify").ok().path("ok").asBoolean()).isTrue();
      assertThat(stores.holds(NEIGHBOURS)).isTrue();

      erase(api, "third");
      await().atMost(Duration.ofMinutes(1)).until(() -> !stores.holds(NEIGHBOURS));
    }
  }

  @Test
  void anExpiredImportLeavesOnlyWhatTheNextOneRepeats() {
    try (TestServer server = new TestServer(folder)) {
      Api api = server.admin();
      Everywhere stores = new Everywhere(folder, Map.of(), server);
      Message kept = user(AgentChat.prose(1, 20_000) + NEIGHBOURS);
      api.importMessages("chat", kept, user(SECRET)).ok();
      server.advance(Duration.ofDays(20));
      api.importMessages("chat", kept, user("corrected")).ok();
      assertThat(
              server
                  .sql()
                  .sql("SELECT id FROM payload WHERE base_id IS NOT NULL")
                  .query(Long.class)
                  .list())
          .hasSize(1);

      api.call("PUT", "/retention", "{\"transcriptDays\":10}".getBytes(UTF_8)).ok();

      await().atMost(Duration.ofMinutes(1)).until(() -> !stores.holds(SECRET));
      assertThat(Chats.texts(api.read("chat"))).containsExactly(kept.text(), "corrected");
      assertThat(api.get("/audit/verify").ok().path("ok").asBoolean()).isTrue();
    }
  }

  @Test
  void spansThatWaitedStayErasedWhenTheErasureIsLifted() {
    Api api = TestServer.shared().newWorkspace();
    api.send(aTurn("chat", "q", "a"));
    String id = api.read("chat").path("id").asString();
    api.sendWithoutWaiting(
        List.of(
            TestSpan.aSpan("remote")
                .child("agent")
                .with("session.id", "chat")
                .with("gen_ai.operation.name", "invoke_agent")
                .saying(SECRET, "b")));

    api.call("DELETE", "/conversations/" + id).ok();
    assertThat(api.call("DELETE", "/erasures/" + id).status()).isEqualTo(204);

    assertThat(api.find("chat")).isEmpty();
  }

  /**
   * Makes an imported and a traced chat, each with a tool error, an invented code, comments and
   * scores. Returns the id of the imported one.
   */
  private static String withSignalsAndRemarks(Api api) {
    String transcript =
        """
        {"externalId": "signalled", "messages": [
          {"role": "user", "parts": [{"type": "text", "content": "Book it"}]},
          {"role": "assistant", "parts": [{"type": "tool_call", "id": "c", "name": "book", "arguments": {}}]},
          {"role": "tool", "parts": [{"type": "tool_call_response", "id": "c", "response": "Error: no seat for %s"}]},
          {"role": "assistant", "parts": [{"type": "text", "content": "Your code is %s."}]}]}
        """
            .formatted(SECRET, CODES.get(0));
    String imported = api.post("/conversations", transcript).json().path("id").asString();
    TestSpan turn = aTurn("signalled in traces", "Book it", "Your code is " + CODES.get(1) + '.');
    api.send(
        turn,
        turn.tool("book").failing("No seat for " + SECRET),
        turn.tool("look").with("gen_ai.tool.call.result", "Nothing is free"));
    for (String chat : List.of("signalled", "signalled in traces")) {
      assertThat(api.read(chat).path("signals").findValuesAsString("kind"))
          .as(chat)
          .contains("tool-error", "unsupported-value");
    }

    Reviewer reviewer = new Reviewer(api);
    String text = "{'text':'" + SECRET + "'";
    reviewer.score(imported, "{'name':'n','label':'%s','messageIndex':3}".formatted(SECRET)).ok();
    reviewer.comment(imported, text + ",'messageIndex':3}").ok();
    String withdrawn = reviewer.comment(imported, text + '}').ok().path("commentId").asString();
    api.call("DELETE", "/conversations/" + imported + "/comments/" + withdrawn).ok();
    String traced = api.read("signalled in traces").path("id").asString();
    reviewer.comment(traced, text + ",'traceId':'" + turn.traceId() + "'}").ok();
    return imported;
  }

  private static void erase(Api api, String chat) {
    api.call("DELETE", "/conversations/" + api.read(chat).path("id").asString()).ok();
  }

  @Test
  void rowsThatSqliteMovedLeaveNoCopy() {
    Random random = new Random(1);
    List<Integer> rows = IntStream.range(0, 5000).boxed().collect(Collectors.toList());
    try (SqliteFile file =
        new SqliteFile(
            folder.resolve("file.db"), SqliteFile.Durability.CRASH, SqlDatabase.WRITE_SIDE)) {
      JdbcClient sql = JdbcClient.create(file);
      new TransactionTemplate(file.transactions())
          .executeWithoutResult(
              status -> {
                rows.forEach(
                    row ->
                        sql.sql(
                                "INSERT INTO payload (id, conversation_id, kind, salt, data) VALUES (?, '', '', '', ?)")
                            .params(row, "<%06d>".formatted(row).repeat(5 + random.nextInt(200)))
                            .update());
                Collections.shuffle(rows, random);
                rows.subList(0, 3500)
                    .forEach(
                        row -> sql.sql("DELETE FROM payload WHERE id = ?").param(row).update());
              });

      assertThat(file.scrub()).isTrue();

      assertThat(
              Pattern.compile("<(\\d{6})>")
                  .matcher(String.join("", Everywhere.files(folder)))
                  .results()
                  .map(found -> Integer.valueOf(found.group(1)))
                  .collect(Collectors.toSet()))
          .isEqualTo(Set.copyOf(rows.subList(3500, 5000)));
      assertThat(sql.sql("PRAGMA integrity_check").query(String.class).list())
          .containsExactly("ok");
    }
  }

  private static void setAside(TestServer server, TestSpan... spans) {
    server.execute(
        "INSERT INTO inbox (workspace, key_id, actor, received_at, size, failure, failed_at, data) VALUES ('default', 'k', 'k', 0, 1, 'test', 0, ?)",
        (Object) Compression.pack(TestSpan.request(List.of(spans)).toByteArray()));
  }
}
