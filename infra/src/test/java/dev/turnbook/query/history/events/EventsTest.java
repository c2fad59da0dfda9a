package dev.turnbook.query.history.events;

import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

public class EventsTest {
  private final Api api = TestServer.shared().newWorkspace();

  /** Follows the log from a cursor, or from its start, and returns the cursor of its end. */
  private static String follow(Api api, String from, int limit, List<JsonNode> seen) {
    String cursor = from;
    JsonNode page;
    do {
      page = api.get("/events?limit=" + limit + (cursor == null ? "" : "&cursor=" + cursor)).ok();
      assertThat(page.path("items").size()).isLessThanOrEqualTo(limit);
      page.path("items").forEach(seen::add);
      cursor = page.path("nextCursor").asString();
    } while (page.path("more").asBoolean());
    return cursor;
  }

  /** What must hold wherever the events are kept. */
  public static void assertPagesItsOwnLog(TestServer server) {
    Api api = server.newWorkspace();
    TestSpan root = aTurn("chat", "q", "a");
    api.send(root);
    server.newWorkspace().importMessages("theirs", user("q")).ok();
    List<JsonNode> events = new ArrayList<>();
    String cursor = follow(api, null, 2, events);
    assertThat(follow(api, cursor, 2, events)).isEqualTo(cursor);
    api.importWith(
            "chat", Map.of("metadata", Map.of("price", new BigDecimal("1.50"))), user("shown"))
        .ok();
    follow(api, cursor, 2, events);

    assertThat(events)
        .map(event -> event.path("type").asString())
        .containsExactly(
            "chat-opened", "spans-recorded", "conversation-built", "built-transcript-replaced");
    assertThat(events.stream().map(event -> event.path("position").asLong()).toList())
        .isSorted()
        .doesNotHaveDuplicates();
    assertThat(events.get(0).at("/payloads/chatId/content").asString()).isEqualTo("chat");
    assertThat(events.get(1).at("/payloads/spans/content"))
        .isEqualTo(api.get("/traces/" + root.traceId()).ok());
    assertThat(events.get(3).at("/payloads/messages/content/0/parts/0/content").asString())
        .isEqualTo("shown");
    assertThat(events.get(3).at("/payloads/metadata/content")).hasToString("{\"price\":1.50}");
  }

  @Test
  void pagesThroughItsOwnEventsWithTheirContent() {
    assertPagesItsOwnLog(TestServer.shared());
  }

  @Test
  void erasedContentIsMarkedAsDeleted() {
    String id = api.importMessages("chat", user("secret")).ok().path("id").asString();
    api.call("DELETE", "/conversations/" + id).ok();
    api.importMessages("next", user("other")).ok();
    List<JsonNode> events = new ArrayList<>();
    follow(api, null, 50, events);

    assertThat(events.subList(0, 3))
        .map(event -> event.path("payloads").toString())
        .containsExactly(
            "{\"chatId\":{\"deleted\":true,\"content\":null}}",
            "{\"messages\":{\"deleted\":true,\"content\":null}}",
            "{}");
  }

  @Test
  void aPageEndsEarlyWhenItIsLarge() {
    String cursor = follow(api, null, 50, new ArrayList<>());
    api.importMessages("large", user("x ".repeat(4_300_000))).ok();
    api.importMessages("small", user("q")).ok();

    JsonNode page = api.get("/events?cursor=" + cursor).ok();

    assertThat(List.of(page.path("items").size(), page.path("more").asBoolean()))
        .containsExactly(2, true);
  }

  @Test
  void aCursorOfAnotherLogIsRefused() {
    api.importMessages("chat", user("q")).ok();
    for (String place : List.of("events:1 another-event", "events:999999999 x", "events:x")) {
      assertThat(
              api.get(
                      "/events?cursor="
                          + Base64.getUrlEncoder().encodeToString(place.getBytes(UTF_8)))
                  .refusal())
          .startsWith("400 cursor");
    }
  }
}
