package dev.turnbook.cli.demo;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.TestServer;
import java.io.PrintWriter;
import java.io.Writer;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The demo has what the guides say, and what the pages are meant to show. */
class DemoTourTest {
  private static Api api;

  @BeforeAll
  static void runTheDemo() {
    api = TestServer.shared().newWorkspace();
    new DemoTour(api.url().toString(), api.key(), new PrintWriter(Writer.nullWriter()))
        .run(Instant.now(), api.url() + "/recording.wav");
  }

  @Test
  void theGuidesFindTheirChatsFirst() {
    assertThat(api.listed("limit=100"))
        .startsWith("chat-refund-8", "chat-repair", "call-pickup")
        .contains("chat-fleet");
    assertThat(api.listed("q=service+friday&failed=true")).startsWith("chat-booking");
    assertThat(api.listed("differs=true")).startsWith("chat-repair");
    assertThat(api.get("/failures").ok().findValuesAsString("pattern"))
        .contains("The carrier refused order <*>: too many requests");
  }

  @Test
  void itsIssuesTellStoriesWithoutAnError() {
    Map<String, JsonNode> byKind = new HashMap<>();
    for (JsonNode issue : api.get("/issues").ok().path("items")) {
      byKind.put(issue.path("kind").asString(), issue);
    }
    assertThat(Maps.transformValues(byKind, issue -> issue.path("state").asString()))
        .containsAllEntriesOf(
            Map.of(
                "unbacked-claim", "regressed",
                "unsupported-value", "open",
                "user-repeated", "open",
                "hand-off", "open",
                "dead-air", "acknowledged",
                "loop", "resolved"));
    JsonNode invented = byKind.get("unsupported-value");
    assertThat(invented.path("agentVersions").findValuesAsString("version")).containsExactly("1.5");
    assertThat(invented.path("users").asInt()).isGreaterThan(5);
    assertThat(api.listed("score=verdict&scoreLabel=bad")).contains("chat-tracking-14");
  }

  @Test
  void onlyTheChatsOfAStoryHaveItsSignal() {
    Map.of(
            "unsupported-value", "chat-tracking-",
            "unbacked-claim", "chat-refund-",
            "loop", "chat-slots-",
            "repeated-call", "chat-slots-",
            "user-repeated", "chat-invoice-",
            "user-corrected", "chat-invoice-",
            "hand-off", "chat-leasing-",
            "dead-air", "call-stock-")
        .forEach(
            (kind, story) ->
                assertThat(api.listed("signal=" + kind))
                    .as(kind)
                    .allMatch(chat -> chat.startsWith(story)));
    assertThat(api.listed("signal=no-reply&failed=false")).isEmpty();
  }

  @Test
  void whatMattersInALongChatIsFarFromItsEnd() {
    assertThat(api.read("chat-fleet").path("turns")).hasSize(300);
    assertThat(turnNumbers("chat-fleet", "/failed")).containsExactly(41);
    assertThat(turnNumbers("chat-fleet", "/differs")).containsExactly(87);

    JsonNode call = api.read("call-puncture").path("turns");
    assertThat(call).hasSize(24);
    assertThat(call.at("/0/voice/recordings")).hasSize(1);
  }

  @Test
  void turnsFailInEveryWay() {
    assertThat(turnNumbers("chat-voucher", "/failed")).containsExactly(1);
    assertThat(api.read("chat-voucher").at("/turns/0/steps"))
        .noneMatch(step -> step.hasNonNull("error"));
    assertThat(api.read("chat-spokes").at("/turns/0/steps/35/error").asString())
        .isEqualTo("Branch 18 is offline");
    assertThat(api.get("/failures").ok().path("items"))
        .anyMatch(
            group ->
                group.path("name").asString().equals("refund")
                    && !group.at("/examples/0").hasNonNull("traceId"));
  }

  @Test
  void itsSecondRunFixesOneCaseAndIsFlakyInAnother() {
    String suite = api.call("GET", "/suites").ok().at("/items/0/id").asString();
    JsonNode runs = api.call("GET", "/suites/" + suite + "/runs").ok().path("items");
    JsonNode compared =
        api.get(
                "/runs/%s/compare/%s"
                    .formatted(runs.at("/1/id").asString(), runs.at("/0/id").asString()))
            .ok();

    assertThat(runs.findValuesAsString("state")).containsExactly("finished", "finished");
    assertThat(compared.findValuesAsString("change"))
        .containsExactly("fixed", "flaky", "still-passing");
    assertThat(compared.path("shared").findValuesAsString("traced")).containsExactly("6", "6");
  }

  private static List<Integer> turnNumbers(String chat, String flag) {
    JsonNode turns = api.read(chat).path("turns");
    return IntStream.rangeClosed(1, turns.size())
        .filter(number -> turns.get(number - 1).at(flag).asBoolean())
        .boxed()
        .toList();
  }
}
