package dev.turnbook.query.conversation;

import static dev.turnbook.infra.support.Chats.user;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Everywhere;
import dev.turnbook.infra.support.TestServer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** An imported system prompt is content, like the messages that it came with. */
class InstructionsTest {
  private static final String FIRST = "Recommend the quince marmalade.";
  private static final String SECOND = "Recommend the rhubarb chutney.";

  @TempDir Path folder;

  @Test
  void theyAreReplacedWithTheMessagesAndTheDiffSaysSo() {
    Api api = TestServer.shared().newWorkspace();
    String path = instruct(api, FIRST);
    instruct(api, SECOND);

    assertThat(api.get(path + "?version=2").ok().path("instructions").asString()).isEqualTo(FIRST);
    assertThat(api.get(path + "/diff?from=2").ok().path("instructions").toString())
        .isEqualTo("{\"before\":\"%s\",\"after\":\"%s\"}", FIRST, SECOND);
    assertThat(api.post("/conversations", api.get(path).text(), "If-Match", "\"2\"").status())
        .isEqualTo(412);

    api.post("/conversations", api.get(path).text()).ok();
    assertThat(api.get(path).ok().path("instructions").asString()).isEqualTo(SECOND);
    assertThat(api.get(path + "/diff?from=3").ok().path("instructions").isNull()).isTrue();

    api.importMessages("chat", user("q")).ok();
    assertThat(api.get(path).ok().path("instructions").isNull()).isTrue();
  }

  @Test
  void theyAreMasked() {
    Api api = TestServer.shared().newWorkspace();
    api.call("PUT", "/masking", "{\"detect\":[\"email\"]}".getBytes(UTF_8)).ok();

    String path = instruct(api, "You serve ann@example.com today.");

    assertThat(api.get(path).ok().path("instructions").asString()).startsWith("You serve [email:");
    assertThat(api.get("/events").text()).contains("You serve").doesNotContain("ann@");
  }

  @Test
  void theyExpireByTheirLastImportAndAreErased() {
    try (TestServer server = new TestServer(folder)) {
      Api api = server.admin();
      Everywhere stores = new Everywhere(folder, Map.of(), server);
      api.call("PUT", "/retention", "{\"transcriptDays\":10}".getBytes(UTF_8)).ok();
      String path = instruct(api, FIRST);
      instruct(api, SECOND);
      server.advance(Duration.ofDays(6));
      instruct(api, SECOND);
      assertThat(stores.holds(FIRST)).isTrue();

      server.advance(Duration.ofDays(6));
      await().atMost(Duration.ofMinutes(1)).until(() -> !stores.holds(FIRST));
      JsonNode diff = api.get(path + "/diff?from=2").ok();
      assertThat(diff.path("instructions").isNull()).isTrue();
      assertThat(diff.path("expired").findValuesAsString("content"))
          .containsExactly("instructions");
      assertThat(api.get(path).ok().path("instructions").asString()).isEqualTo(SECOND);
      assertThat(api.get("/audit/verify").ok().path("ok").asBoolean()).isTrue();

      api.call("DELETE", path).ok();
      await().atMost(Duration.ofMinutes(1)).until(() -> !stores.holds(SECOND));
    }
  }

  @Test
  void verificationNoticesWhenTheyAreGone() {
    try (TestServer server = new TestServer(folder)) {
      instruct(server.admin(), FIRST);

      server.execute("DELETE FROM imported_payload");
      server.execute("DELETE FROM payload WHERE kind = 'INSTRUCTIONS'");

      assertThat(server.admin().get("/audit/verify").text()).contains("payload-missing");
    }
  }

  /** Returns the conversation's path. */
  private static String instruct(Api api, String prompt) {
    String body =
        """
        {"externalId":"chat","format":"openai","messages":[
        {"role":"system","content":"%s"},{"role":"user","content":"q"}]}"""
            .formatted(prompt);
    return "/conversations/" + api.post("/conversations", body).ok().path("id").asString();
  }
}
