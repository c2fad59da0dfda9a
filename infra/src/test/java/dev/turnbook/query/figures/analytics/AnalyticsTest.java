package dev.turnbook.query.figures.analytics;

import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aSpan;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class AnalyticsTest {
  private final Api api = TestServer.shared().newWorkspace();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          by=day                   | 2026-01-01 1 1 0 0, 2026-12-30 2 2 0 37, 2026-12-31 1 1 1 0
          by=model                 | large 1 1 0 20, small 2 2 0 17, - 2 2 1 0
          by=tool                  | lookup 1 1 0 30, - 3 3 1 7
          by=agentVersion          | v1 1 2 1 30, v2 1 1 0 7, - 1 1 0 0
          by=metadata.plan.tags    | new 1 1 0 0, pro 2 2 0 7, - 1 2 1 30
          by=model&failed=false    | small 1 1 0 7, - 1 1 0 0
          by=agentVersion&q=refund | v2 1 1 0 7
          """)
  void groupsHaveConversationsTurnsFailuresAndTokens(String query, String expected) {
    fill();

    assertThat(groups(query, "/conversations", "/turns", "/failedTurns", "/usage/inputTokens"))
        .isEqualTo(expected);
  }

  @Test
  void longKeysThatBeginAlikeAreGroupsOfTheirOwn() {
    for (String chat : List.of("a", "b")) {
      String name = "x".repeat(200) + chat;
      TestSpan turn = aTurn(chat, "q", "a");
      api.send(turn, turn.tool(name));
      api.importWith(chat, Map.of("metadata", Map.of("prompt", name)), user("q")).ok();
    }

    assertThat(List.of("by=tool", "by=metadata.prompt"))
        .map(by -> groups(by, "/conversations"))
        .allMatch(groups -> groups.matches("(x{200}…\\w{8} 1(, )?){2}"));
  }

  @Test
  void aTracedScoresLongNameAndLabelAreCut() {
    api.send(
        aTurn("chat", "q", "a")
            .with("gen_ai.evaluation.name", "n".repeat(5000))
            .with("gen_ai.evaluation.score.label", "l".repeat(5000)));

    JsonNode scores = api.get("/analytics").ok().at("/total/scores");

    assertThat(scores.toString()).matches(".*\"n{200}…\\w{8}\".*\"l{200}…\\w{8}\".*");
    assertThat(
            api.listed(
                "turnScore=" + scores.propertyNames().iterator().next().replace("…", "%E2%80%A6")))
        .containsExactly("chat");
  }

  @Test
  void theTotalCountsEachTurnOnceAndAToolHasItsCalls() {
    fill();

    JsonNode answer = api.get("/analytics?by=tool").ok();

    assertThat(answer.at("/total/conversations").asLong()).isEqualTo(api.stat("conversations"));
    assertThat(answer.at("/total/turns").asLong())
        .isEqualTo(api.stat("turns") + 1); // One is imported.
    assertThat(answer.at("/total/failureRate").asDouble()).isEqualTo(0.25);
    assertThat(answer.at("/total/toolFailureRate").asDouble()).isEqualTo(0.5);
    assertThat(answer.at("/total/usage/cost").asDouble()).isEqualTo(0.75);
    assertThat(answer.at("/groups/0/calls/count").asInt()).isEqualTo(2);
    assertThat(answer.at("/groups/0/calls/failureRate").asDouble()).isEqualTo(0.5);
  }

  @Test
  void percentilesSpanManyConversations() {
    api.send(
        IntStream.rangeClosed(1, 200)
            .mapToObj(n -> aTurn("c" + n, "q", "a").lasting(Duration.ofMillis(n)))
            .toArray(TestSpan[]::new));

    assertThat(
            groups(
                "by=day", "/conversations", "/latencyMs/p50", "/latencyMs/p90", "/latencyMs/p99"))
        .isEqualTo("2026-12-30 200 100 180 198");
  }

  @Test
  void aFrameworkThatGivesNoWordsShowsAsUnread() {
    api.send(
        aTurn("read", "q", "a").inScope("known"),
        aTurn("read", null, null).atMinute(1).inScope("known"),
        aTurn("test", "q", "a").with("voxli_test_id", "t").inScope("known"),
        aSpan("step").with("session.id", "wordless").inScope("unknown"));

    assertThat(groups("by=framework", "/conversations", "/turns", "/unreadRate"))
        .isEqualTo("known 1 2 0.5, unknown 0 1 1.0");
    assertThat(groups("by=framework&externalId=read", "/turns")).isEqualTo("known 2");
    assertThat(api.listed("limit=9")).containsExactly("read");
  }

  @Test
  void groupsPastTheCapAreLeftOutAndSaidToBe() {
    api.importWith(
            "chat", Map.of("metadata", Map.of("n", IntStream.range(0, 1001).toArray())), user("q"))
        .ok();

    JsonNode answer = api.get("/analytics?by=metadata.n").ok();

    assertThat(answer.path("groups")).hasSize(1000);
    assertThat(answer.path("truncated").asBoolean()).isTrue();
    assertThat(answer.at("/total/conversations").asInt()).isEqualTo(1);
  }

  @Test
  void anUnknownGroupingIsRefused() {
    assertThat(api.get("/analytics?by=week").refusal())
        .startsWith("400")
        .contains("by must be day");
  }

  @Test
  void aPeriodChoosesTurnsAndStartedFromChoosesConversations() {
    fill();

    assertThat(groups("from=2026-12-31", "/conversations", "/turns", "/failedTurns"))
        .isEqualTo("2026-12-31 1 1 1");
    assertThat(groups("startedFrom=2026-12-31&externalId=first", "/turns")).isEmpty();
    assertThat(groups("from=2026-12-30&to=2026-12-31", "/turns")).isEqualTo("2026-12-30 2");
  }

  @Test
  void daysAndHoursBeginInTheGivenZoneAlsoWhenItsClocksGoBack() {
    for (String time : List.of("24T22:00", "25T00:30", "25T01:30", "25T22:59", "25T23:00")) {
      api.importWith(time, Map.of("startedAt", "2026-10-%s:00Z".formatted(time)), user("q")).ok();
    }

    assertThat(groups("timeZone=Europe/Paris", "/turns")).isEqualTo("2026-10-25 4, 2026-10-26 1");
    assertThat(
            groups(
                "by=hour&timeZone=Europe/Paris&from=2026-10-25T00:00:00Z&to=2026-10-25T02:00:00Z",
                "/turns"))
        .isEqualTo("2026-10-25T02:00:00+02:00 1, 2026-10-25T02:00:00+01:00 1");
  }

  @Test
  void aConversationsScoreCountsOnceInEachOfItsGroups() {
    fill();
    api.post(
            "/conversations/%s/scores".formatted(api.read("first").path("id").asString()),
            "{\"name\": \"solved\", \"value\": 0.5, \"label\": \"partly\"}")
        .ok();

    assertThat(groups("by=agentVersion&externalId=first", "/scores/solved"))
        .isEqualTo("v1 {\"count\":1,\"mean\":0.5,\"labels\":{\"partly\":1}}");
    assertThat(groups("by=model&externalId=first", "/scores/solved/count"))
        .isEqualTo("large 1, small 1, - 1");
    assertThat(groups("from=2026-12-31", "/scores/solved/count")).isEqualTo("2026-12-31 1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    from=2026-02-30                | from must be a day that exists
    from=2026-03-01&to=2026-03-01  | to must be later than from
    timeZone=Mars/Olympus          | timeZone must be a time zone
    """)
  void aBadPeriodIsRefusedByItsName(String query, String reason) {
    assertThat(api.get("/analytics?" + query).refusal()).startsWith("400").contains(reason);
  }

  private void fill() {
    TestSpan first = aTurn("first", "q", "a").with("gen_ai.agent.version", "v1");
    TestSpan second = aTurn("second", "refund", "a").with("gen_ai.agent.version", "v2");
    api.send(
        first,
        model(first, "small", 10),
        first.tool("lookup").failing("timed out"),
        first.tool("lookup"),
        model(first, "large", 20),
        aTurn("first", "again", null).atMinute(24 * 60).failing("timed out"),
        second,
        model(second, "small", 7));
    api.importWith(
            "second", Map.of("metadata", Map.of("plan", Map.of("tags", "pro"))), user("refund"))
        .ok();
    api.importWith(
            "untraced",
            Map.of(
                "startedAt",
                "2026-01-01T00:00:00Z",
                "metadata",
                Map.of("plan", Map.of("tags", List.of("pro", "new")))),
            user("q"))
        .ok();
  }

  private static TestSpan model(TestSpan parent, String name, long tokens) {
    return parent
        .child("chat " + name)
        .with("gen_ai.operation.name", "chat")
        .with("gen_ai.request.model", name)
        .with("gen_ai.usage.input_tokens", tokens)
        .with("gen_ai.usage.cost", "0.25");
  }

  /** Each group as its key and these fields. */
  private String groups(String query, String... fields) {
    return api.get("/analytics?" + query)
        .ok()
        .path("groups")
        .valueStream()
        .map(
            group ->
                (group.path("key").isNull() ? "-" : group.path("key").asString())
                    + Stream.of(fields)
                        .map(field -> " " + group.at(field))
                        .collect(Collectors.joining()))
        .collect(Collectors.joining(", "));
  }
}
