package dev.turnbook.application.integration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.command.provider.integration.Integrations;
import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Everywhere;
import dev.turnbook.infra.support.TestServer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class IntegrationTest {
  private final Api api = TestServer.shared().newWorkspace();

  @Test
  void secretsAreNeitherShownNorStoredInClear(@TempDir Path folder) {
    try (TestServer server = new TestServer(folder)) {
      Api admin = server.admin();
      Api.Reply made =
          admin.post(
              "/integrations",
              "{\"type\": \"Langfuse\", \"publicKey\": \"pk-lf-visible\", \"secretKey\": \" sk-lf-visible\\n\"}");
      String id = made.ok().path("id").asString();

      assertThat(made.status()).isEqualTo(201);
      assertThat(made.text() + admin.call("GET", "/integrations").text())
          .contains("https://cloud.langfuse.com")
          .doesNotContain("visible");
      assertThat(new Everywhere(folder, Map.of(), server).holds("lf-visible")).isFalse();
      assertThat(
              server.component(Integrations.class).find(id).orElseThrow().credentials().secretKey())
          .isEqualTo("sk-lf-visible");
    }
  }

  @Test
  void eachWorkspaceListsAndRemovesItsOwn() {
    List<String> ids =
        Stream.of("vapi", "elevenlabs")
            .map(
                type ->
                    api.post(
                            "/integrations",
                            "{\"type\": \"%s\", \"webhookSecret\": \"s\"}".formatted(type))
                        .ok()
                        .path("id")
                        .asString())
            .toList();
    JsonNode first = api.call("GET", "/integrations?limit=1").ok();
    JsonNode second =
        api.call("GET", "/integrations?cursor=" + first.path("nextCursor").asString()).ok();
    Api other = TestServer.shared().newWorkspace();

    assertThat(
            Stream.of(first, second)
                .flatMap(page -> page.path("items").valueStream())
                .map(item -> item.path("id").asString()))
        .containsExactlyInAnyOrderElementsOf(ids);
    assertThat(other.call("GET", "/integrations").ok().path("items")).isEmpty();
    assertThat(other.call("DELETE", "/integrations/" + ids.get(0)).status()).isEqualTo(404);
    assertThat(api.call("DELETE", "/integrations/" + ids.get(0)).status()).isEqualTo(200);
    assertThat(api.call("GET", "/integrations/" + ids.get(0)).status()).isEqualTo(404);
  }

  @ParameterizedTest
  @CsvSource({"eu", "apac", "aws", "azure"})
  void eachRegionOfLangSmithIsAllowed(String region) {
    api.post(
            "/integrations",
            "{\"type\": \"langsmith\", \"apiKey\": \"a\", \"baseUrl\": \"https://%s.api.smith.langchain.com\"}"
                .formatted(region))
        .ok();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      {"type": "jaeger"} | type must be one of langfuse
      {"type": "langfuse", "publicKey": "p"} | secretKey is missing
      {"type": "vapi", "webhookSecret": "s", "secretKey": "s"} | vapi takes no secretKey
      {"type": "langsmith", "apiKey": "a\\nb"} | apiKey must be at most 1000 printable
      {"type": "langsmith", "apiKey": "a", "baseUrl": "http://127.0.0.1:1"} | TURNBOOK_OUTBOUND_HOSTS
      {"type": "langsmith", "apiKey": "a", "baseUrl": "http://api.smith.langchain.com"} | TURNBOOK_OUTBOUND_HOSTS
      {"type": "langsmith", "apiKey": "a", "baseUrl": "https://cloud.langfuse.com"} | TURNBOOK_OUTBOUND_HOSTS
      """)
  void badRequestsNameTheField(String body, String cause) {
    assertThat(api.post("/integrations", body).refusal()).startsWith("400").contains(cause);
    assertThat(api.call("GET", "/integrations").ok().path("items")).isEmpty();
  }
}
