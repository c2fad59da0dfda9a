package dev.turnbook.query.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Chats;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.shared.identity.Scope;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class HistoryTest {
  private final TestServer server = TestServer.shared();

  @Test
  void historyNamesEveryEventAndItsActorPageByPage() {
    Api admin = server.keyOf("history", Scope.ADMIN);
    TestSpan root = TestSpan.aTurn("chat", "secret", "a");
    admin.send(root);
    Api importer = importer(admin);
    importer.importMessages("chat", Chats.user("secret")).ok();
    String id = importer.importMessages("chat", Chats.user("secret")).ok().path("id").asString();
    String path = "/conversations/" + id + "/history";

    List<JsonNode> events = all(admin, path + "?limit=2");

    assertThat(events)
        .map(
            event ->
                event.path("version")
                    + " "
                    + event.path("type").asString()
                    + ' '
                    + event.path("actor").asString())
        .containsExactly(
            "1 chat-opened admin",
            "2 spans-recorded admin",
            "3 conversation-built admin",
            "4 built-transcript-replaced ingest",
            "5 transcript-unchanged ingest");
    assertThat(events.get(1).at("/details/traceId").asString()).isEqualTo(root.traceId());
    assertThat(events.toString()).doesNotContain("secret");
    assertThat(server.newWorkspace().get(path).status()).isEqualTo(404);
    assertThat(admin.get(path + "?cursor=eA").status()).isEqualTo(400);
  }

  @Test
  void importsAreListedNewestFirstByActorAndTime() {
    Api admin = server.keyOf("imports", Scope.ADMIN);
    Api importer = importer(admin);
    importer.importMessages("one", Chats.user("q")).ok();
    admin.importMessages("two", Chats.user("q")).ok();
    importer.importMessages("one", Chats.user("q")).ok();
    admin.send(TestSpan.aTurn("three", "q", "a"));

    List<JsonNode> imports = all(admin, "/audit/imports?limit=1");

    assertThat(imports)
        .map(event -> event.path("type").asString() + ' ' + event.path("actor").asString())
        .containsExactly(
            "transcript-unchanged ingest",
            "transcript-imported admin",
            "transcript-imported ingest");
    String middle = imports.get(1).path("at").asString();
    assertThat(all(admin, "/audit/imports?actor=ingest"))
        .containsExactly(imports.get(0), imports.get(2));
    assertThat(all(admin, "/audit/imports?limit=1&from=" + middle))
        .isEqualTo(imports.subList(0, 2));
    assertThat(all(admin, "/audit/imports?to=" + middle)).containsExactly(imports.get(2));
    assertThat(all(server.newWorkspace(), "/audit/imports?limit=9")).isEmpty();
    assertThat(admin.get("/audit/imports?from=soon").refusal()).startsWith("400 from");
  }

  private static List<JsonNode> all(Api api, String path) {
    List<JsonNode> items = new ArrayList<>();
    for (String cursor = ""; cursor != null; ) {
      JsonNode page = api.get(path + cursor).ok();
      page.path("items").forEach(items::add);
      cursor =
          page.path("nextCursor").isNull() ? null : "&cursor=" + page.path("nextCursor").asString();
    }
    return items;
  }

  private static Api importer(Api admin) {
    return admin.withKey(
        admin
            .post("/keys", "{\"name\":\"ingest\",\"scopes\":[\"ingest\"]}")
            .ok()
            .path("key")
            .asString());
  }
}
