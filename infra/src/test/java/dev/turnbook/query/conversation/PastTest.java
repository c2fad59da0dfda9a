package dev.turnbook.query.conversation;

import static dev.turnbook.infra.support.Chats.assistant;
import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class PastTest {
  private final Api api = TestServer.shared().newWorkspace();

  @Test
  void everyVersionReadsAsItDidThen() {
    TestSpan root = aTurn("chat", "q", "built");
    List<JsonNode> seen = new ArrayList<>();
    for (Runnable change :
        List.<Runnable>of(
            () -> api.send(root),
            () ->
                api.importWith(
                    "chat", Map.of("metadata", Map.of("a", 1)), user("q"), assistant("shown")),
            () -> api.send(root.tool("lookup")),
            () -> api.importMessages("chat", user("other")))) {
      change.run();
      seen.add(api.read("chat"));
    }
    String path = "/conversations/" + seen.get(0).path("id").asString();

    for (JsonNode then : seen) {
      assertThat(api.get(path + "?version=" + then.path("version")).ok()).isEqualTo(then);
      assertThat(api.get(path + "?asOf=" + then.path("updatedAt").asString()).ok()).isEqualTo(then);
    }
    assertThat(
            Stream.of(
                "version=1",
                "version=99",
                "asOf=2020-01-01T00:00:00Z",
                "version=x",
                "version=3&asOf=2020-01-01T00:00:00Z"))
        .map(query -> api.get(path + '?' + query).status())
        .containsExactly(404, 404, 404, 400, 400);
  }

  @Test
  void aDiffNamesMessagesAndMetadata() {
    api.importWith(
        "chat",
        Map.of("metadata", Map.of("same", 1, "gone", true, "price", new BigDecimal("1.50"))),
        user("dropped"),
        user("q"),
        assistant("old"),
        user("end"));
    String id =
        api.importWith(
                "chat",
                Map.of("metadata", Map.of("same", 1, "price", 2)),
                user("q"),
                assistant("new"),
                user("end"),
                assistant("more"))
            .ok()
            .path("id")
            .asString();

    JsonNode diff = api.get("/conversations/" + id + "/diff?from=2&to=3").ok();

    assertThat(
            Stream.of(
                "/removed/0/message", "/changed/0/before", "/changed/0/after", "/added/0/message"))
        .map(place -> diff.at(place + "/parts/0/content").asString())
        .containsExactly("dropped", "old", "new", "more");
    assertThat(diff.path("metadata"))
        .map(JsonNode::toString)
        .containsExactlyInAnyOrder(
            "{\"key\":\"gone\",\"before\":true}",
            "{\"key\":\"price\",\"before\":1.50,\"after\":2}");
    assertThat(api.get("/conversations/" + id + "/diff?from=0").ok().path("added")).hasSize(4);
  }
}
