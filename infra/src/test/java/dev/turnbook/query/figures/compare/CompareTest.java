package dev.turnbook.query.figures.compare;

import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Chats;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class CompareTest {

  private static final int DAY = 24 * 60;
  private static final String VERSIONS = "/compare?by=agentVersion&a=1.0&b=1.1";

  private final Api api = TestServer.shared().newWorkspace();

  /** Chats of two turns a day apart. In a failing chat, both turns and their tool calls fail. */
  private void send(String version, int chats, int failing, String model, String cost) {
    List<TestSpan> spans = new ArrayList<>();
    for (int chat = 0; chat < chats; chat++) {
      for (int day = 0; day < 2; day++) {
        TestSpan turn =
            aTurn(version + '-' + model + '-' + chat, "q" + day, "a")
                .with("gen_ai.agent.version", version)
                .with("user.id", "user" + chat % 2)
                .atMinute(day * DAY + chat)
                .lasting(Duration.ofSeconds(1 + chat % 2));
        TestSpan call =
            turn.child("chat")
                .with("gen_ai.operation.name", "chat")
                .with("gen_ai.request.model", model)
                .with("gen_ai.usage.input_tokens", 100)
                .with("gen_ai.usage.cost", cost);
        TestSpan tool = turn.tool(day == 0 ? "search" : "pay");
        if (chat < failing) {
          turn.failing("down");
          tool.failing("down");
        }
        spans.addAll(List.of(turn, call, tool));
      }
    }
    api.send(spans.toArray(TestSpan[]::new));
  }

  private void score(String chat, double value) {
    api.post(
            "/conversations/" + api.read(chat).path("id").asString() + "/scores",
            "{\"name\":\"solved\",\"value\":" + value + "}")
        .ok();
  }

  @Test
  void aVersionThatFailsLessAndCostsMoreIsCalledSo() {
    send("1.0", 20, 12, "small", "0.01");
    send("1.1", 20, 1, "large", "0.03");
    for (int chat = 0; chat < 8; chat++) {
      score("1.0-small-" + chat, 0);
      score("1.1-large-" + chat, 1);
    }

    JsonNode differences = api.get(VERSIONS).ok().path("differences");

    assertThat(differences.at("/failureRate/difference").asDouble()).isCloseTo(-0.55, within(1e-9));
    assertThat(differences.at("/failureRate/summary").asString())
        .matches("Lower in 1.1 than in 1.0, by 2\\d.* points to 7\\d.* points.");
    assertThat(differences.at("/latencyMs/a/value").asDouble()).isEqualTo(1500);
    assertThat(differences.at("/costPerTurn/summary").asString())
        .isEqualTo("Higher in 1.1 than in 1.0, by $0.02.");
    assertThat(differences.at("/score.solved/b/conversations").asInt()).isEqualTo(8);
    assertThat(differences.properties())
        .map(each -> each.getKey() + ' ' + each.getValue().path("verdict").asString())
        .containsExactly(
            "failureRate lower",
            "toolFailureRate lower",
            "latencyMs unclear",
            "tokensPerTurn similar",
            "costPerTurn higher",
            "turnsPerConversation similar",
            "score.solved higher");
  }

  @ParameterizedTest
  @CsvSource({
    "agentVersion, 1.0, 1.1, ''",
    "agentVersion, 1.0, '', &from=2026-12-31",
    "model, small, large, &failed=true",
    "tool, search, pay, ''",
    "userId, user0, user1, &to=2026-12-30T09:03:00Z",
    "framework, silent, '', ''",
    "metadata.plan, 2, pro, ''"
  })
  void bothGroupsHaveTheFiguresOfAnalytics(String by, String a, String b, String filters) {
    send("1.0", 6, 2, "small", "0.01");
    send("1.1", 6, 1, "large", null);
    score("1.0-small-0", 0.5);
    api.send(
        aTurn("wordless", null, null).inScope("silent"), aTurn("bare", "q", "a").atMinute(DAY));
    Stream.of(2, 2, "pro")
        .forEach(
            plan ->
                api.importWith(
                        UUID.randomUUID().toString(),
                        Map.of("metadata", Map.of("plan", plan)),
                        Chats.user("q"))
                    .ok());

    JsonNode compared = api.get("/compare?by=%s&a=%s&b=%s%s".formatted(by, a, b, filters)).ok();

    assertThat(api.get("/analytics?by=" + by + filters).ok().path("groups"))
        .contains(compared.path("a"), compared.path("b"));
  }

  @Test
  void aChatOfBothPeriodsCountsOnceInEach() {
    send("1.0", 6, 2, "small", "0.01");
    api.send(aTurn("only later", "q", "a").atMinute(DAY));
    String zone = "&timeZone=Asia/Tokyo";

    JsonNode compared =
        api.get("/compare?by=period&a=2026-12-30/2026-12-31&b=2026-12-31/2027-01-01" + zone).ok();

    for (String side : List.of("a", "b")) {
      ObjectNode group = (ObjectNode) compared.path(side);
      String period = group.remove("key").asString().replace("/", "&to=");
      assertThat(group).isEqualTo(api.get("/analytics?from=" + period + zone).ok().path("total"));
    }
    assertThat(compared.at("/b/conversations").asInt()).isEqualTo(7);
  }

  @Test
  void aSmallSampleIsSaidToBeTooSmall() {
    send("1.0", 3, 3, "small", null);
    send("1.1", 20, 0, "small", null);
    send("1.2", 20, 0, "small", null);

    JsonNode few = api.get(VERSIONS).ok().at("/differences/failureRate");
    assertThat(few.path("interval").isNull()).isTrue();
    assertThat(few.path("summary").asString())
        .isEqualTo("Too few conversations to tell: 3 and 20, where each group needs 5.");
    assertThat(
            api.get("/compare?by=agentVersion&a=1.1&b=1.2")
                .ok()
                .at("/differences/failureRate/summary")
                .asString())
        .isEqualTo(
            "Too few conversations to tell: 1.2 could be 16 points lower or 16 points higher.");
    assertThat(
            api.get("/compare?by=agentVersion&a=1.1&b=9")
                .ok()
                .at("/differences/failureRate/summary")
                .asString())
        .isEqualTo("Nothing to compare: 9 has no value.");
  }

  @Test
  void aGroupWithUnpricedCallsIsNeverCalledCheaper() {
    send("1.0", 10, 0, "small", "0.02");
    send("1.1", 10, 0, "small", "0.01");
    send("1.1", 1, 0, "our-own", null);
    send("1.2", 10, 0, "small", "0.001");

    for (String groups : List.of("a=1.0&b=1.1", "a=1.1&b=1.0")) {
      JsonNode cost =
          api.get("/compare?by=agentVersion&" + groups).ok().at("/differences/costPerTurn");
      assertThat(cost.path("verdict").asString()).isEqualTo("unpriced");
      assertThat(cost.path("summary").asString()).contains("2 calls have no price");
    }
    assertThat(
            api.get("/compare?by=agentVersion&a=1.1&b=1.2")
                .ok()
                .at("/differences/costPerTurn/summary")
                .asString())
        .startsWith("Lower in 1.2")
        .contains("may be wider");
  }

  @ParameterizedTest
  @CsvSource({
    "a=1&b=2, by must be period",
    "by=day&a=1&b=2, by must be period",
    "by=model&a=1, b must be the key of a group",
    "by=model&a=1&b=1, b must differ from a",
    "by=period&a=2026-01-01&b=2026-01-02/2026-01-03, a must be FROM/TO",
    "by=period&a=2026-01-01/2026-01-02&b=2026-02-30/2026-03-03, The start of b must be a day",
    "by=period&a=2026-01-02/2026-01-01&b=2026-01-02/2026-01-03, a must be a period that ends after",
    "by=period&a=2026-01-01/2026-01-02&b=2026-01-02/2026-01-03&from=2026-01-01, from and to do not"
  })
  void aBadComparisonIsNamed(String query, String cause) {
    assertThat(api.get("/compare?" + query).refusal()).startsWith("400 " + cause);
  }
}
