package dev.turnbook.application.access.keys;

import static dev.turnbook.infra.support.Chats.texts;
import static dev.turnbook.infra.support.Chats.user;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Stores;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.shared.json.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class KeysTest {
  private final TestServer server = TestServer.shared();
  private final Api api = server.newWorkspace();

  private static Api.Reply make(Api api, String name, String... scopes) {
    return api.call(
        "POST", "/keys", Json.OWN.writeValueAsBytes(Map.of("name", name, "scopes", scopes)));
  }

  @Test
  void aRevokedKeyStopsWorkingStaysListedAndFreesItsName() {
    JsonNode made = make(api, "nightly", "read", "ingest").ok();
    Api nightly = api.withKey(made.path("key").asString());
    nightly.importMessages("chat", user("q")).ok();
    assertThat(make(api, "Nightly", "read").refusal()).startsWith("409");
    assertThat(server.sql().sql("SELECT * FROM api_key").query().listOfRows().toString())
        .doesNotContain(nightly.key());

    String path = "/keys/" + made.path("id").asString();
    assertThat(api.call("DELETE", path).ok()).isEqualTo(api.call("DELETE", path).ok());

    assertThat(nightly.get("/stats").refusal()).startsWith("401").contains("revoked");
    make(api, "nightly", "read").ok();
    List<String> listed = new ArrayList<>();
    for (String query = ""; query != null; ) {
      JsonNode page = api.call("GET", "/keys?limit=1" + query).ok();
      listed.add(page.at("/items/0/name").asString() + page.at("/items/0").hasNonNull("revokedAt"));
      query =
          page.hasNonNull("nextCursor") ? "&cursor=" + page.path("nextCursor").asString() : null;
    }
    assertThat(listed).containsExactly("adminfalse", "nightlytrue", "nightlyfalse");
  }

  @Test
  void badNamesAndScopesAreRefused() {
    for (String name :
        List.of(
            "", " a", "a\0", "a\nb", "a\u202eb", "\ud83d", "x".repeat(101), "ADMIN", "retention")) {
      assertThat(make(api, name, "read").refusal()).startsWith("400 name");
    }
    assertThat(make(api, "a").refusal()).startsWith("400 scopes");
    assertThat(make(api, "a", "operator").refusal()).startsWith("400 scopes");
    assertThat(api.post("/keys", "{\"name\":\"a\",\"scope\":[]}").refusal())
        .startsWith("400")
        .contains("\"scope\"");
    assertThat(server.admin().post("/workspaces", "{\"name\":\"Default\"}").refusal())
        .startsWith("409");
    assertThat(server.admin().post("/workspaces/none/keys", "{}").refusal()).startsWith("404");
    assertThat(api.call("GET", "/keys").ok().path("items")).hasSize(1);
  }

  @Test
  void keysMaskingAndTheAccessLogHoldAcrossNodes(@TempDir Path folder) {
    Map<String, String> cluster = Stores.cluster();
    try (TestServer one = new TestServer(folder.resolve("one"), cluster)) {
      Api owner = one.newWorkspace();
      JsonNode made = make(owner, "app", "ingest", "read").ok();
      assertThat(make(owner, "app", "read").status()).isEqualTo(409);
      String id;
      try (TestServer two = new TestServer(folder.resolve("two"), cluster)) {
        Api app = two.admin().withKey(made.path("key").asString());
        id = app.importMessages("chat", user("ann@example.com")).ok().path("id").asString();
        owner.call("PUT", "/masking", "{\"detect\":[\"email\"]}".getBytes(UTF_8)).ok();
        app.importMessages("chat", user("ann@example.com")).ok();
        assertThat(texts(app.get("/conversations/" + id).ok()).get(0)).startsWith("[email:");

        owner.call("DELETE", "/keys/" + made.path("id").asString()).ok();
        assertThat(app.get("/stats").status()).isEqualTo(401);
      }
      assertThat(
              owner.call("GET", "/audit/access?actor=app&conversationId=" + id).ok().path("items"))
          .hasSize(1);
      assertThat(owner.call("GET", "/keys").ok().path("items")).hasSize(2);
    }
  }
}
