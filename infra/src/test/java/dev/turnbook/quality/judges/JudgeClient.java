package dev.turnbook.quality.judges;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.turnbook.application.jobs.JobRunner;
import dev.turnbook.command.http.outbound.OutboundHosts;
import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.StandInModel;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.query.history.log.EventLog;
import dev.turnbook.shared.json.Json;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.awaitility.core.ThrowingRunnable;
import tools.jackson.databind.JsonNode;

/** One judge, as its admin sees it through the API. */
public record JudgeClient(Api api, String id) {
  static final Map<String, String> LOOPBACK = Map.of(OutboundHosts.SETTING, "127.0.0.1");

  /**
   * Further fields are names and values in turn. It is named "helped" unless they say otherwise.
   */
  static JudgeClient add(Api api, StandInModel model, Object... fields) {
    return add(api, model.connect(api), fields);
  }

  /** A judge that makes no call, for a server that may reach no stand-in. */
  public static JudgeClient paused(Api api) {
    String body = "{\"type\":\"openai\",\"apiKey\":\"unused\"}";
    return add(api, api.post("/integrations", body).ok().path("id").asString(), "paused", true);
  }

  private static JudgeClient add(Api api, String integration, Object... fields) {
    Map<String, Object> body =
        new HashMap<>(
            Map.of(
                "name",
                "helped",
                "prompt",
                "Did it help?",
                "integration",
                integration,
                "model",
                "m",
                "dailyTokens",
                1_000_000,
                "quietSeconds",
                0));
    for (int i = 0; i < fields.length; i += 2) {
      body.put((String) fields[i], fields[i + 1]);
    }
    return new JudgeClient(
        api, api.post("/judges", Json.OWN.writeValueAsString(body)).ok().path("id").asString());
  }

  String path() {
    return "/judges/" + id;
  }

  JsonNode read() {
    return api.call("GET", path()).ok();
  }

  Api.Reply patch(String json) {
    return api.call("PATCH", path(), json.getBytes(UTF_8));
  }

  List<JsonNode> conversations(String state) {
    return api.get(path() + "/conversations?state=" + state)
        .ok()
        .path("items")
        .valueStream()
        .toList();
  }

  List<String> chats(String state) {
    return conversations(state).stream().map(each -> each.path("externalId").asString()).toList();
  }

  /** Waits until the states that have conversations read like "judged=1 failed=2". */
  void awaitCoverage(TestServer server, String expected) {
    until(
        server,
        () ->
            assertThat(
                    read()
                        .path("coverage")
                        .propertyStream()
                        .filter(state -> state.getValue().asLong() > 0)
                        .map(Object::toString)
                        .collect(Collectors.joining(" ")))
                .isEqualTo(expected));
  }

  /** Waits until the judge has followed every change so far, and has nothing to do at present. */
  void awaitRest(TestServer server) {
    api.get("/stats").ok();
    until(
        server,
        () -> {
          long now = server.component(Clock.class).millis();
          assertThat(server.component(JudgeProgress.class).place(id).orElseThrow().position())
              .isEqualTo(server.component(EventLog.class).latestPosition());
          assertThat(
                  server
                      .sql()
                      .sql("SELECT 1 FROM job WHERE lane = ? AND kind = 'judge' AND due_at <= ?")
                      .params(id, now)
                      .query()
                      .listOfRows())
              .isEmpty();
        });
  }

  /** Does the work of the server's loops meanwhile, which would take a second for each step. */
  void until(TestServer server, ThrowingRunnable assertion) {
    await()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(20))
        .untilAsserted(
            () -> {
              server.component(JudgeProgress.class).planFeed(id);
              server.component(JobRunner.class).startDueJobs();
              assertion.run();
            });
  }
}
