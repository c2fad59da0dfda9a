package dev.turnbook.cli.demo;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Streams;
import dev.turnbook.cli.client.ApiClient;
import dev.turnbook.cli.demo.ChatScript.Turn;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.trace.v1.Span;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A made-up suite, and what the agent answers in each of its runs. */
record SampleSuite(String name, String agent, int trials, List<Case> cases, List<Run> runs) {

  /** A case replays one of the demo's chats, or else has a script. */
  record Case(
      String name,
      @Nullable String chat,
      @Nullable List<String> script,
      List<Map<String, String>> assertions) {}

  /**
   * One version of the agent.
   *
   * @param tellings by the case's name. Trials take these in turn.
   */
  record Run(String label, String version, Map<String, List<List<Turn>>> tellings) {}

  static SampleSuite read() {
    return ScriptFiles.read("suite.yaml", SampleSuite.class);
  }

  /** Returns the suite's id. */
  String create(ApiClient reviewer, UnaryOperator<String> conversationOfChat) {
    String id = reviewer.create("/suites", Map.of("name", name)).path("id").asString();
    for (Case each : cases) {
      Map<String, Object> body =
          new HashMap<>(Map.of("name", each.name, "assertions", each.assertions));
      if (each.chat == null) {
        body.put("script", requireNonNull(each.script));
      } else {
        body.put("conversationId", conversationOfChat.apply(each.chat));
      }
      reviewer.create("/suites/" + id + "/cases", body);
    }
    return id;
  }

  /** Does what a runner and its agent would. A run's traces go in one request, which is quicker. */
  void play(Run run, String suiteId, ApiClient runner, ApiClient agents, Instant now) {
    JsonNode begun =
        runner.create("/suites/" + suiteId + "/runs", Map.of("label", run.label, "trials", trials));
    var traces = ExportTraceServiceRequest.newBuilder();
    Map<String, List<Map<String, Object>>> reports = new LinkedHashMap<>();
    for (JsonNode each : begun.path("cases")) {
      List<List<Turn>> tellings = requireNonNull(run.tellings.get(each.path("name").asString()));
      for (JsonNode result : each.path("results")) {
        String id = result.path("id").asString();
        int trial = result.path("trial").asInt();
        List<Turn> turns = answering(runner, id, tellings.get((trial - 1) % tellings.size()));
        List<ExportTraceServiceRequest> played =
            SampleAgent.traces(script(run, id, trial, turns), now);
        played.forEach(traces::mergeFrom);
        reports.put(id, Streams.zip(turns.stream(), played.stream(), SampleSuite::report).toList());
      }
    }
    agents.send(traces.build());
    reports.forEach(
        (id, turns) -> runner.create("/results/" + id + "/check", Map.of("turns", turns)));
  }

  /** The agent's turns, with the messages that the server has for the test. */
  private static List<Turn> answering(ApiClient runner, String result, List<Turn> telling) {
    JsonNode messages =
        runner.create("/results/" + result + "/messages", Map.of()).path("messages");
    return Streams.zip(
            telling.stream(), messages.valueStream().map(JsonNode::asString), Turn::answering)
        .toList();
  }

  private ChatScript script(Run run, String result, int trial, List<Turn> turns) {
    return new ChatScript(
        result,
        trial,
        0,
        agent,
        ChatScript.SHOP,
        ChatScript.Sent.TRACES,
        Map.of("gen_ai.agent.version", run.version),
        turns,
        Map.of());
  }

  private static Map<String, Object> report(Turn turn, ExportTraceServiceRequest trace) {
    Span root = trace.getResourceSpans(0).getScopeSpans(0).getSpans(0);
    long nanos = root.getEndTimeUnixNano() - root.getStartTimeUnixNano();
    return Map.of(
        "message",
        turn.user(),
        "reply",
        turn.reply(),
        "latencyMs",
        TimeUnit.NANOSECONDS.toMillis(nanos));
  }
}
