package dev.turnbook.application.alerts;

import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.awaitility.Awaitility.await;

import dev.turnbook.application.jobs.JobRunner;
import dev.turnbook.application.sync.LoopbackReceiver;
import dev.turnbook.command.http.outbound.OutboundHosts;
import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.shared.json.Json;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A rule in a server's default workspace, whose checks a test brings on by moving the clock. */
record WatchedRule(TestServer server, String id, String secret) {
  static final Map<String, String> LOOPBACK = Map.of(OutboundHosts.SETTING, "127.0.0.1");
  static final String SECRET_PATH = "/services/hush-hush";
  static final String FAILURES = "'metric':'failureRate','above':0.5";

  private static final Instant SPANS_MINUTE_ZERO = Instant.parse("2026-12-30T09:00:00Z");

  /** The fields are JSON with single quotes, and take the place of the usual ones. */
  static Api.Reply post(Api api, LoopbackReceiver receiver, String fields) {
    ObjectNode json = Json.OWN.createObjectNode();
    json.put("name", "Failures").put("windowMinutes", 60);
    json.put("url", "http://" + receiver.host() + SECRET_PATH);
    json.setAll((ObjectNode) Json.OWN.readTree('{' + fields.replace('\'', '"') + '}'));
    return api.post("/alerts", json.toString());
  }

  static WatchedRule add(TestServer server, LoopbackReceiver receiver, String fields) {
    JsonNode made = post(server.admin(), receiver, fields).ok();
    return new WatchedRule(server, made.path("id").asString(), made.path("secret").asString(""));
  }

  /** A turn of a minute or two ago, by the server's clock. */
  static TestSpan recentTurn(TestServer server, String chat) {
    Instant now = server.component(Clock.class).instant();
    return aTurn(chat, "private question", "private reply")
        .atMinute((int) Duration.between(SPANS_MINUTE_ZERO, now).toMinutes() - 1);
  }

  static TestSpan failedTurn(TestServer server, String chat) {
    return recentTurn(server, chat).failing("private error");
  }

  static List<String> types(LoopbackReceiver receiver) {
    return receiver.calls.stream()
        .map(call -> Json.OWN.readTree(call.body()).path("type").asString())
        .toList();
  }

  WatchedRule on(TestServer otherNode) {
    return new WatchedRule(otherNode, id, secret);
  }

  String path() {
    return "/alerts/" + id;
  }

  JsonNode read() {
    return server.admin().call("GET", path()).ok();
  }

  /** The rule after a check that began later than this call. */
  JsonNode afterNextCheck() {
    Instant asked = server.component(Clock.class).instant();
    return until(
        rule ->
            rule.at("/lastCheck/at").isString()
                && Instant.parse(rule.at("/lastCheck/at").asString()).isAfter(asked));
  }

  String stateAfterNextCheck() {
    return afterNextCheck().path("state").asString();
  }

  JsonNode afterDeliveries() {
    return until(rule -> rule.at("/delivery/waiting").asInt() == 0);
  }

  /**
   * Moves the clock to whatever is due next, but never while a job runs and could lose its lease.
   */
  JsonNode until(Predicate<JsonNode> wanted) {
    return await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(25))
        .atMost(Duration.ofSeconds(60))
        .until(
            this::read,
            rule -> {
              if (wanted.test(rule)) {
                return true;
              }
              long idleMillis = nextDueMillis() - server.component(Clock.class).millis();
              server.advance(Duration.ofMillis(Math.min(Math.max(0, idleMillis), 60_000)));
              server.component(JobRunner.class).startDueJobs();
              return false;
            });
  }

  private long nextDueMillis() {
    return server.sql().sql("SELECT COALESCE(MIN(due_at), 0) FROM job").query(Long.class).single();
  }
}
