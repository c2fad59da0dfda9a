package dev.turnbook.api.mcp;

import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class FigureToolsTest {

  private static final int DAY = 24 * 60;

  private final Api api = TestServer.shared().newWorkspace();
  private final Assistant assistant = new Assistant(api);

  @AfterEach
  void disconnect() {
    assistant.close();
  }

  @Test
  void anAssistantGoesFromAPeriodsTotalsToTheirConversations() {
    TestSpan early = aTurn("long", "q", "a");
    TestSpan late = aTurn("long", "r", "b").atMinute(DAY);
    api.send(
        early,
        early.tool("search").failing("down"),
        late,
        late.tool("pay").failing("declined"),
        late.tool("pay").failing("no funds"),
        aTurn("fine", "q", "a").atMinute(DAY));

    JsonNode totals = assistant.call("list_failures", "from", "2026-12-31").path("totals");
    assertThat(totals).hasSize(1);
    assertThat(totals.at("/0/count").asInt()).isEqualTo(2);
    String pay = totals.at("/0/id").asString();
    assertThat(Assistant.joined(assistant.pages("list_failures", "of", pay, "limit", 1), "items"))
        .map(group -> group.path("pattern").asString())
        .containsExactlyInAnyOrder("declined", "no funds");
    assertThat(assistant.call("search_conversations", "failure", pay).path("items"))
        .map(item -> item.path("externalId").asString() + ' ' + item.path("matches"))
        .containsExactly("long 2");
    assertThat(assistant.call("get_analytics", "from", "2026-12-31").path("total"))
        .isEqualTo(
            ((ObjectNode) api.get("/analytics?from=2026-12-31").ok().path("total")).removeNulls());
  }

  @Test
  void manyGroupsComeInPagesWithTheBusiestFirst() {
    api.send(
        IntStream.range(0, 121)
            .mapToObj(
                i -> aTurn("chat" + i, "q", "a").with("intent", "語".repeat(150) + Math.min(i, 119)))
            .toArray(TestSpan[]::new));

    List<JsonNode> groups =
        Assistant.joined(assistant.pages("get_analytics", "by", "intent", "limit", 100), "groups");

    assertThat(groups).hasSize(120).doesNotHaveDuplicates();
    assertThat(groups.get(0).path("turns").asInt()).isEqualTo(2);
  }

  @Test
  void aComparisonWithManyScoresStaysWithinTheBound() {
    api.send(
        aTurn("old", "q", "a").with("agent.version", "1.0").failing("down"),
        aTurn("new", "q", "a").with("agent.version", "1.1"));
    String scores = "/conversations/" + api.read("old").path("id").asString() + "/scores";
    for (int i = 0; i < 60; i++) {
      api.post(scores, "{\"name\":\"%s%d\",\"value\":1}".formatted("s".repeat(190), i)).ok();
    }

    JsonNode compared =
        assistant.call("compare_groups", "by", "agentVersion", "a", "1.0", "b", "1.1");

    assertThat(compared.at("/a/failedTurns").asInt()).isEqualTo(1);
    assertThat(compared.at("/differences/0/measure").asString()).isEqualTo("failureRate");
    assertThat(compared.at("/differences/0/summary").asString()).startsWith("Too few");
    assertThat(compared.path("truncated").asBoolean()).isTrue();
    assertThat(assistant.refusal("compare_groups", "by", "period", "a", "May", "b", "June"))
        .startsWith("a must be FROM/TO");
  }
}
