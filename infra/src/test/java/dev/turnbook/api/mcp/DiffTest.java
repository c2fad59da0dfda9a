package dev.turnbook.api.mcp;

import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.PageClient;
import dev.turnbook.infra.support.TestServer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The API, the page and MCP call two versions the same only when they are known to be. */
class DiffTest {

  @Test
  void aMovedStartIsADifference() {
    Api api = TestServer.shared().newWorkspace();
    api.importWith("chat", Map.of("startedAt", "2026-03-01T00:00:00Z"), user("q")).ok();
    String id = id(api.importWith("chat", Map.of("startedAt", "2026-04-01T00:00:00Z"), user("q")));

    assertThat(diff(api, id, 2, 3).path("startedAt"))
        .map(JsonNode::asString)
        .containsExactly("2026-03-01T00:00:00Z", "2026-04-01T00:00:00Z");
    assertThat(diff(api, id, 0, 3).path("startedAt").isNull()).isTrue();
    assertThat(page(api, id, 2, 3)).contains("Started").doesNotContain("No differences");
    assertThat(kindsOfChange(api, id, 2, 3)).containsExactly("startedAt");
  }

  @Test
  void whatHasExpiredIsNamedAndNotCompared(@TempDir Path folder) {
    try (TestServer server = new TestServer(folder)) {
      Api api = server.admin();
      api.importWith("chat", Map.of("metadata", Map.of("a", 1)), user("first")).ok();
      String id = id(api.importMessages("chat", user("second")));
      api.send(aTurn("built", "old", "a"));
      JsonNode built = api.read("built");
      api.call("PUT", "/retention", "{\"transcriptDays\":1,\"traceDays\":1}".getBytes(UTF_8)).ok();
      server.advance(Duration.ofDays(2));
      await()
          .atMost(Duration.ofMinutes(1))
          .until(
              () ->
                  api.read("chat").path("transcriptExpired").asBoolean()
                      && api.read("built").path("messages").isEmpty());

      assertThat(expired(diff(api, id, 2, 3)))
          .containsExactly("2 messages", "2 metadata", "3 messages", "3 metadata");
      assertThat(page(api, id, 2, 3))
          .contains("Version 2 has messages that expired")
          .doesNotContain("No differences", "0 messages changed");
      assertThat(kindsOfChange(api, id, 2, 3)).containsOnly("expired");

      api.importWith("chat", Map.of("metadata", Map.of("a", 1)), user("second")).ok();
      JsonNode again = diff(api, id, 3, version(api, "chat"));
      assertThat(expired(again)).containsExactly("3 messages", "3 metadata");
      assertThat(List.of(again.path("added"), again.path("metadata"))).allMatch(JsonNode::isEmpty);

      int before = built.path("version").asInt();
      api.send(aTurn("built", "new", "b").atMinute(1));
      JsonNode grown = diff(api, built.path("id").asString(), before, version(api, "built"));
      assertThat(expired(grown)).hasSize(2).contains(before + " traces");
      assertThat(grown.path("added")).hasSize(2);
    }
  }

  private static String id(Api.Reply imported) {
    return imported.ok().path("id").asString();
  }

  private static int version(Api api, String chat) {
    return api.read(chat).path("version").asInt();
  }

  private static String path(String id, int from, int to) {
    return "/conversations/%s/diff?from=%d&to=%d".formatted(id, from, to);
  }

  private static JsonNode diff(Api api, String id, int from, int to) {
    return api.get(path(id, from, to)).ok();
  }

  private static String page(Api api, String id, int from, int to) {
    return PageClient.signedIn(api).get("/app" + path(id, from, to)).text();
  }

  private static List<String> kindsOfChange(Api api, String id, int from, int to) {
    try (Assistant assistant = new Assistant(api)) {
      return assistant
          .call("diff_versions", "conversationId", id, "from", from, "to", to)
          .findValuesAsString("change");
    }
  }

  private static List<String> expired(JsonNode diff) {
    return diff.path("expired")
        .valueStream()
        .map(gone -> gone.path("version").asString() + ' ' + gone.path("content").asString())
        .toList();
  }
}
