package dev.turnbook.query.figures.failures;

import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class FailuresTest {
  private final Api api = TestServer.shared().newWorkspace();

  /** Returns the turn's root, then its steps. */
  private List<TestSpan> fail(String chat, int minute, String tool, String... errors) {
    TestSpan root = aTurn(chat, "q", "a").atMinute(minute);
    List<TestSpan> spans = new ArrayList<>(List.of(root));
    Stream.of(errors).forEach(error -> spans.add(root.tool(tool).failing(error)));
    api.send(spans.toArray(TestSpan[]::new));
    return spans;
  }

  private List<String> groups(String query) {
    return api.get("/failures?" + query)
        .ok()
        .path("items")
        .valueStream()
        .map(
            group ->
                "%d %s: %s"
                    .formatted(
                        group.path("count").asInt(),
                        group.path("name").asString(),
                        group.path("pattern").asString()))
        .toList();
  }

  @Test
  void stepsAreGroupedMostFrequentFirst() {
    fail("a", 0, "lookup", "No order 1");
    fail("a", 1, "lookup", "No order 2");
    fail("b", 2, "lookup", "No order 3");
    List<TestSpan> last = fail("b", 3, "lookup", "No order 4", "No order A-5");
    fail("c", 4, "refund", "No order 6", "No order 7", "Declined");
    fail("fine", 5, "lookup");

    assertThat(groups(""))
        .containsExactly("5 lookup: No order <*>", "2 refund: No order <*>", "1 refund: Declined");
    JsonNode page = api.get("/failures?limit=2").ok();
    assertThat(groups("cursor=" + page.path("nextCursor").asString()))
        .containsExactly("1 refund: Declined");
    JsonNode top = page.at("/items/0");
    assertThat(top.path("conversations").asInt()).isEqualTo(2);
    assertThat(top.path("firstSeen").asString()).startsWith("2026-12-30T09:00");
    assertThat(top.path("lastSeen").asString()).startsWith("2026-12-30T09:03");
    assertThat(top.path("examples").findValuesAsString("error"))
        .containsExactly("No order A-5", "No order 3", "No order 2");
    assertThat(
            Stream.of("conversationId", "externalId", "traceId", "spanId")
                .map(field -> top.at("/examples/0/" + field).asString()))
        .containsExactly(
            api.read("b").path("id").asString(), "b", last.get(0).traceId(), last.get(2).spanId());
    assertThat(groups("from=2026-12-30T09:02:00Z&to=2026-12-30T09:04:00Z"))
        .containsExactly("3 lookup: No order <*>");
    assertThat(api.get("/failures?cursor=x").status()).isEqualTo(400);
  }

  @Test
  void pagesNeverMissAGroupWhoseCountChanges() {
    fail("a", 1, "lookup", "Down", "Down", "Slow");
    String next = "cursor=" + api.get("/failures?limit=1").ok().path("nextCursor").asString();

    fail("newer", 2, "lookup", "Slow", "Slow");
    assertThat(groups(next)).containsExactly("1 lookup: Slow");

    fail("late", 0, "lookup", "Slow", "Slow");
    assertThat(api.get("/failures?" + next).refusal()).startsWith("409").contains("start again");
  }

  @Test
  void aRestatedOrMovedStepCountsOnce() {
    List<TestSpan> spans = fail("a", 0, "lookup", "Down");
    api.send(spans.get(1).laterCopy().failing("Slow"));
    api.send(spans.get(0).laterCopy().with("gen_ai.conversation.id", "b"));

    assertThat(groups("")).containsExactly("1 lookup: Slow");
    assertThat(groups("externalId=a")).isEmpty();
  }

  @Test
  void theAccessLogHasTheExamples() {
    fail("a", 0, "lookup", "Down");
    String id = api.get("/failures").ok().at("/items/0/examples/0/conversationId").asString();

    assertThat(api.get("/audit/access").text()).contains(id);
  }

  @Test
  void groupsPastTheLimitAreLeftOutAndThatIsSaid() {
    fail(
        "a",
        0,
        "lookup",
        IntStream.rangeClosed(0, 5000)
            .mapToObj(i -> "Lost " + Character.toString(0x4E00 + i))
            .toArray(String[]::new));

    assertThat(api.get("/failures").ok().path("truncated").asBoolean()).isTrue();
  }

  @Test
  void aToolsWordingsAreTotalled() {
    fail("a", 0, "pay", "Declined", "Slow", "Down");
    fail("b", 0, "lookup", "Down", "Down");

    JsonNode totals = api.get("/failures").ok().path("totals");
    assertThat(totals)
        .map(total -> total.path("name").asString() + " " + total.path("count"))
        .containsExactly("pay 3", "lookup 2");
    assertThat(groups("of=" + totals.at("/1/id").asString())).containsExactly("2 lookup: Down");
  }

  @Test
  void aTurnCountsOnlyWhereNoStepExplainsItsFailure() {
    TestSpan explained = aTurn("a", "q", null).failing("The tool is down");
    api.send(
        explained,
        explained.tool("lookup").failing("Down"),
        aTurn("b", "q", null).failing("Crashed"));

    assertThat(groups("")).containsExactlyInAnyOrder("1 lookup: Down", "1 agent: Crashed");
  }

  @Test
  void anImportedToolErrorCountsUntilATraceShowsThatTool() {
    api.post(
            "/conversations",
            """
    {"externalId": "a", "messages": [
      {"role": "assistant", "parts": [{"type": "tool_call", "id": "1", "name": "pay", "arguments": {}}]},
      {"role": "tool", "parts": [{"type": "tool_call_response", "id": "1", "response": "Error: declined"}]}]}
    """)
        .ok();
    assertThat(groups("")).containsExactly("1 pay: Error: declined");

    fail("a", 0, "lookup", "Down");
    assertThat(groups("")).containsExactlyInAnyOrder("1 pay: Error: declined", "1 lookup: Down");

    fail("a", 1, "pay", "Declined");
    assertThat(groups("")).containsExactlyInAnyOrder("1 pay: Declined", "1 lookup: Down");
  }
}
