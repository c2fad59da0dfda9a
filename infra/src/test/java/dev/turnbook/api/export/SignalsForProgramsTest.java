package dev.turnbook.api.export;

import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.api.mcp.Assistant;
import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Signals in exports, in pages of turns and over MCP. */
class SignalsForProgramsTest {
  private static Api api;

  @BeforeAll
  static void sendChats() {
    api = TestServer.shared().newWorkspace();
    TestSpan failing = aTurn("built", "Is it in stock?", "I cannot tell.").atMinute(1);
    api.send(
        aTurn("built", "Hello", "Welcome"),
        failing,
        failing.tool("lookup").failing("timed out"),
        aTurn("calm", "Hello", "Good morning"));
    api.post(
            "/conversations",
            """
            {"externalId": "imported", "format": "openai", "messages": [
              {"role": "system", "content": "Help the customer."},
              {"role": "user", "content": "Where is my parcel?"},
              {"role": "assistant", "content": "Its code is ZZ-123456."}]}""")
        .ok();
  }

  @Test
  void exportsHaveSignalsAndAttention(@TempDir Path folder) throws IOException, SQLException {
    try (DuckDb copy = DuckDb.ofExport(api, folder)) {
      assertThat(
              copy.texts(
                  """
                  SELECT concat_ws(' ', external_id, turn_index, kind, subject, recovered)
                  FROM signals ORDER BY 1"""))
          .containsExactly("built 1 tool-error lookup false", "imported unsupported-value");
      String worthReading = "SELECT signal_kinds FROM conversations ORDER BY attention DESC";
      assertThat(copy.texts(worthReading).subList(0, 2))
          .containsExactlyInAnyOrder("[\"tool-error\"]", "[\"unsupported-value\"]");
    }
    String cause = api.read("imported").at("/signals/0/cause").asString();
    assertThat(api.get("/export?table=signals&format=csv&cause=" + cause).text().lines())
        .hasSize(2)
        .last()
        .asString()
        .contains("ZZ-123456", cause);
    assertThat(api.get("/export?table=signals&signal=tool-error").json().path("kind").asString())
        .isEqualTo("tool-error");
  }

  @Test
  void figuresTakeTheFilters() {
    String cause = api.read("imported").at("/signals/0/cause").asString();
    String failures = "/failures?from=2020-01-01&";
    assertThat(api.get(failures + "signal=tool-error").ok().path("items")).hasSize(1);
    assertThat(api.get(failures + "cause=" + cause).ok().path("items")).isEmpty();
  }

  @Test
  void aPageOfTurnsHasTheirSignals() {
    JsonNode whole = api.read("built");
    String turns = "/conversations/" + whole.path("id").asString() + "/turns?limit=1";
    JsonNode first = api.get(turns).ok();
    JsonNode second = api.get(turns + "&cursor=" + first.path("nextCursor").asString()).ok();
    assertThat(first.at("/items/0").has("signals")).isFalse();
    assertThat(second.at("/items/0/signals")).hasSize(1).isEqualTo(whole.path("signals"));
  }

  @Test
  void anAssistantFindsTheBadChatsAndReadsTheirSignals() {
    try (Assistant assistant = new Assistant(api)) {
      JsonNode sorted = assistant.call("search_conversations", "sort", "attention").path("items");
      assertThat(sorted.at("/0/attention").asDouble()).isPositive();
      assertThat(sorted.at("/2/externalId").asString()).isEqualTo("calm");

      JsonNode invented = only(assistant, "signal", "unsupported-value");
      assertThat(invented.at("/signalKinds/0").asString()).isEqualTo("unsupported-value");
      JsonNode signal = read(assistant, invented).at("/items/2/signals/0");
      assertThat(signal.path("detail").asString()).contains("ZZ-123456");
      assertThat(only(assistant, "cause", signal.path("cause").asString())).isEqualTo(invented);

      JsonNode built = only(assistant, "signal", "tool-error");
      JsonNode outline = read(assistant, built).findParent("signals");
      JsonNode turn =
          assistant.call(
              "read_turn",
              "conversationId",
              built.path("id").asString(),
              "turn",
              outline.path("turn").asString());
      assertThat(turn.at("/summary/signals")).hasSize(1).isEqualTo(outline.path("signals"));
    }
  }

  private static JsonNode only(Assistant assistant, String filter, String value) {
    JsonNode found = assistant.call("search_conversations", filter, value).path("items");
    assertThat(found).hasSize(1);
    return found.get(0);
  }

  private static JsonNode read(Assistant assistant, JsonNode chat) {
    return assistant.call("read_conversation", "conversationId", chat.path("id").asString());
  }
}
