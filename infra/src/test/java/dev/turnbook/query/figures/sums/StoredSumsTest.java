package dev.turnbook.query.figures.sums;

import static dev.turnbook.infra.support.Chats.assistant;
import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Stores;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.query.figures.facts.Dimension;
import dev.turnbook.query.figures.facts.Series;
import dev.turnbook.query.figures.facts.TimeRange;
import dev.turnbook.query.readmodel.ReadModel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The stored sums say what the chats' own facts say, and each figure leads to its chats. */
class StoredSumsTest {
  private static final int CHATS = 12;
  private static final List<String> GROUPINGS =
      List.of(
          "day",
          "day&timeZone=Europe/Paris",
          "day&timeZone=Asia/Kathmandu",
          "hour&timeZone=Asia/Kolkata",
          "model",
          "tool",
          "framework",
          "agentVersion",
          "channel");

  /** Minute 0 of a test's spans is 2026-12-30T09:00:00Z. */
  private static final List<String> PERIODS =
      List.of(
          "",
          "&from=2026-12-30&to=2026-12-31",
          "&from=2026-12-30T09:07:00Z",
          "&from=2026-12-30T09:03:00Z&to=2026-12-30T09:11:00Z",
          "&from=2026-12-29T09:20:00Z&to=2026-12-31T09:20:00Z");

  /** Every conversation passes this filter, which makes the server read each chat's facts. */
  private static final String BY_CHAT = "&startedFrom=1990-01-01";

  @ParameterizedTest(name = "with MongoDB: {0}")
  @ValueSource(booleans = {false, true})
  void sumsStayRightThroughLateSpansImportsScoresAndErasures(
      boolean cluster, @TempDir Path folder) {
    try (TestServer server = new TestServer(folder, cluster ? Stores.cluster() : Map.of())) {
      Api api = server.admin();
      Traffic traffic = new Traffic(api, new Random(cluster ? 1 : 2));
      for (int round = 0; round < 2; round++) {
        IntStream.range(0, 45).forEach(step -> traffic.change());
        for (String period : PERIODS) {
          for (String by : GROUPINGS) {
            assertSameByChat(api, "/analytics?by=" + by + period);
          }
          assertSameByChat(api, "/failures?limit=100" + period);
        }
      }
      assertThat(api.get("/analytics").ok().at("/total/failedToolCalls").asInt()).isPositive();
      PERIODS.forEach(period -> assertFiguresLeadToTheirChats(api, period));

      assertThat(api.get("/set-aside").ok().path("items")).isEmpty();

      traffic.eraseAll();
      assertThat(api.get("/analytics").ok().at("/total/conversations").asInt()).isZero();
      assertThat(server.component(ReadModel.class).<Integer>read(StoredSumsTest::storedRows))
          .isZero();
    }
  }

  private static int storedRows(ReadModel.Rows rows) {
    String workspace = "default";
    List<byte[]> left = new ArrayList<>(rows.pendingSums(workspace));
    for (Dimension dimension : Dimension.values()) {
      for (Resolution resolution : Resolution.values()) {
        rows.forEachSum(
            workspace, resolution.shelfOf(dimension), Long.MIN_VALUE, Long.MAX_VALUE, left::add);
      }
    }
    return left.size()
        + rows.moments(new MomentTerms(workspace).of(Series.TOTAL), TimeRange.ALL, true, 1).size();
  }

  private static void assertSameByChat(Api api, String path) {
    assertThat(api.get(path).ok()).as(path).isEqualTo(api.get(path + BY_CHAT).ok());
  }

  private static void assertFiguresLeadToTheirChats(Api api, String period) {
    String turns = period.replace("&from", "&turnFrom").replace("&to", "&turnTo");
    for (String by : List.of("model", "tool", "agentVersion")) {
      for (JsonNode group : api.get("/analytics?by=" + by + period).ok().path("groups")) {
        String inGroup = "turnBy=" + by + "&turnKey=" + group.path("key").asString("") + turns;
        assertThat(api.listed(inGroup)).as(inGroup).hasSize(group.path("conversations").asInt());
        assertThat(matches(api, inGroup)).isEqualTo(group.path("turns").asInt());
        assertThat(matches(api, inGroup + "&turnFailed=turn"))
            .isEqualTo(group.path("failedTurns").asInt());
        assertThat(matches(api, inGroup + "&turnScore=solved"))
            .isEqualTo(group.at("/scores/solved/count").asInt(0));
      }
    }
    JsonNode failures = api.get("/failures?limit=100" + period).ok();
    for (JsonNode group : Iterables.concat(failures.path("items"), failures.path("totals"))) {
      String failing = "failure=" + group.path("id").asString() + turns;
      assertThat(api.listed(failing)).hasSize(group.path("conversations").asInt());
      assertThat(matches(api, failing)).isEqualTo(group.path("count").asInt());
    }
  }

  private static int matches(Api api, String query) {
    return api.get("/conversations?" + query)
        .ok()
        .path("items")
        .valueStream()
        .mapToInt(item -> item.path("matches").asInt())
        .sum();
  }

  /** Changes a few chats at random, around three mornings. */
  private static final class Traffic {
    private final List<TestSpan> roots = new ArrayList<>();
    private final Api api;
    private final Random random;

    Traffic(Api api, Random random) {
      this.api = api;
      this.random = random;
    }

    void change() {
      String chat = "chat-" + random.nextInt(CHATS);
      switch (roots.isEmpty() ? 0 : random.nextInt(20)) {
        case 1, 2, 3, 4 -> api.send(tool(roots.get(random.nextInt(roots.size()))));
        case 5 ->
            api.importWith(
                chat,
                Map.of("startedAt", "2026-12-30T09:05:00Z", "channel", pick("web", "phone")),
                user("q"),
                assistant("a"),
                user("more"));
        case 6, 7 ->
            api.find(chat)
                .ifPresent(
                    found ->
                        api.post(
                                pathOf(found) + "/scores",
                                "{\"name\": \"solved\", \"value\": 0.%d, \"label\": \"%s\"}"
                                    .formatted(random.nextInt(10), pick("yes", "no")))
                            .ok());
        case 8 -> erase(chat);
        default -> sendTurn(chat);
      }
    }

    void eraseAll() {
      IntStream.range(0, CHATS).forEach(number -> erase("chat-" + number));
    }

    private void erase(String chat) {
      api.find(chat).ifPresent(found -> api.call("DELETE", pathOf(found)).ok());
    }

    private void sendTurn(String chat) {
      TestSpan root =
          aTurn(chat, "q", "a")
              .atMinute((random.nextInt(3) - 1) * 24 * 60 + random.nextInt(40))
              .lasting(Duration.ofMillis(random.nextInt(5000)))
              .with("agent.version", pick("1", "2", null));
      root = random.nextInt(5) == 0 ? root.failing("crashed") : root;
      roots.add(root);
      TestSpan model =
          root.child("chat")
              .with("gen_ai.operation.name", "chat")
              .with("gen_ai.request.model", pick("gpt-4o", "our-own"))
              .with("gen_ai.usage.input_tokens", random.nextInt(300_000));
      api.send(root, model, tool(root));
    }

    private TestSpan tool(TestSpan root) {
      TestSpan tool = root.tool(pick("find", "pay", "book"));
      return random.nextInt(3) == 0 ? tool.failing(pick("declined", "timed out")) : tool;
    }

    private String pick(String... choices) {
      return choices[random.nextInt(choices.length)];
    }

    private static String pathOf(JsonNode conversation) {
      return "/conversations/" + conversation.path("id").asString();
    }
  }
}
