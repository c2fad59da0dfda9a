package dev.turnbook.application.pull;

import dev.turnbook.shared.json.Json;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** LangSmith, with its runs in the last of 101 projects. An older one lacks the second API. */
final class FakeLangSmith extends FakeProvider {
  private static final List<String> PROJECTS =
      IntStream.rangeClosed(0, 100).mapToObj(n -> new UUID(1, n).toString()).toList();
  private static final Pattern FILTER =
      Pattern.compile("and\\(in\\(metadata_key, (\\[.*?])\\), eq\\(metadata_value, (\".*\")\\)\\)");
  private static final List<String> KEYS = List.of("thread_id", "session_id", "conversation_id");

  private final int v2Status;

  FakeLangSmith(int v2Status) {
    this.v2Status = v2Status;
  }

  @Override
  Map<String, String> connection() {
    return Map.of(
        "type",
        "langsmith",
        "baseUrl",
        "http://" + host() + "/api/v1",
        "apiKey",
        "lsv2-key",
        "tenantId",
        "tenant");
  }

  @Override
  void addTurn(String chat, Instant at, String question, String reply) {
    // The ids of one trace begin alike, as those of UUID version 7 do.
    long prefix = UUID.randomUUID().getMostSignificantBits();
    Map<String, String> asked = Map.of("type", "human", "content", question);
    rows.add(
        run(prefix, 0, "CHAIN", "LangGraph", at)
            .put("end_time", at.plusSeconds(2).toString())
            .put("dotted_order", at.toString().replaceAll("[-:.]", "") + new UUID(prefix, 0))
            .setAll(
                object(
                    Map.of(
                        "metadata",
                        Map.of(KEYS.get(rows.size() / 3 % 3), chat),
                        "prompt_tokens",
                        100,
                        "completion_tokens",
                        10,
                        "inputs",
                        Map.of("messages", List.of(asked)),
                        "outputs",
                        Map.of(
                            "messages", List.of(asked, Map.of("type", "ai", "content", reply)))))));
    rows.add(
        run(prefix, 1, "TOOL", "check_order", at.plusMillis(100))
            .setAll(
                object(
                    Map.of(
                        "inputs",
                        Map.of("order", 1),
                        "outputs",
                        Map.of("output", Map.of("eta", "Friday"))))));
    rows.add(
        run(prefix, 2, "LLM", "reply", at.plusMillis(700))
            .setAll(
                object(
                    Map.of(
                        "metadata",
                        Map.of("ls_model_name", "demo-model"),
                        "prompt_tokens",
                        100,
                        "completion_tokens",
                        10,
                        "prompt_token_details",
                        Map.of("raw", Map.of("cache_read", 20)),
                        "total_cost",
                        new BigDecimal("0.001")))));
  }

  private static ObjectNode run(long prefix, int number, String type, String name, Instant at) {
    String trace = new UUID(prefix, 0).toString();
    return object(
        Map.of(
            "id",
            new UUID(prefix, number).toString(),
            "trace_id",
            trace,
            "parent_run_ids",
            number == 0 ? List.of() : List.of(trace),
            "run_type",
            type,
            "name",
            name,
            "status",
            "SUCCESS",
            "start_time",
            at.toString(),
            "end_time",
            at.plusMillis(500).toString()));
  }

  @Override
  Answer answer(Call call) {
    if (!"lsv2-key".equals(call.headers().getFirst("X-API-Key"))) {
      return Answer.status(401);
    }
    if (!"tenant".equals(call.headers().getFirst("X-Tenant-Id"))) {
      return Answer.status(403);
    }
    return switch (call.path()) {
      case "/api/v1/sessions" ->
          Answer.ok(
              page(
                  projects(),
                  Integer.parseInt(call.query().get("offset")),
                  Integer.parseInt(call.query().get("limit"))));
      case "/api/v2/sessions" -> {
        int from = offset(call.query().get("cursor"));
        yield Answer.ok(
            object(Map.of("items", page(projects(), from, 60)))
                .put("next_cursor", cursor(PROJECTS, from + 60)));
      }
      case "/api/v2/runs/query" ->
          v2Status == 200 ? version2(call.body()) : Answer.status(v2Status);
      case "/api/v1/runs/query" -> v2Status == 200 ? Answer.status(404) : version1(call.body());
      default -> Answer.status(404);
    };
  }

  private static List<Map<String, String>> projects() {
    return PROJECTS.stream().map(id -> Map.of("id", id)).toList();
  }

  private Answer version2(JsonNode body) {
    List<String> fields =
        body.path("selects")
            .valueStream()
            .map(JsonNode::asString)
            .filter(field -> field.matches("[A-Z_]+"))
            .map(field -> field.toLowerCase(Locale.ROOT))
            .toList();
    List<ObjectNode> found =
        find(body, "project_ids", "min_start_time", "trace_id")
            .map(run -> run.deepCopy().retain(fields))
            .toList();
    int from = offset(body.path("cursor").stringValue(null));
    return Answer.ok(
        object(Map.of("items", page(found, from, pageRows)))
            .put("next_cursor", cursor(found, from + pageRows)));
  }

  private Answer version1(JsonNode body) {
    if (body.path("limit").asInt(0) > 100) {
      return Answer.status(422);
    }
    List<String> fields = body.path("select").valueStream().map(JsonNode::asString).toList();
    List<ObjectNode> found =
        find(body, "session", "start_time", "trace")
            .map(run -> asVersion1(run).retain(fields))
            .toList();
    int from = offset(body.path("cursor").stringValue(null));
    int size = body.has("trace") ? found.size() : pageRows;
    return Answer.ok(
        Map.of(
            "runs",
            page(found, from, size),
            "cursors",
            Collections.singletonMap("next", cursor(found, from + size))));
  }

  private Stream<ObjectNode> find(JsonNode body, String projects, String since, String trace) {
    return rows.stream()
        .filter(run -> body.path(projects).toString().contains(PROJECTS.get(100)))
        .filter(
            run ->
                !Instant.parse(run.path("start_time").asString())
                    .isBefore(Instant.parse(body.path(since).asString())))
        .filter(
            run ->
                ignoresFilters
                    || (body.has(trace)
                        ? run.path("trace_id").equals(body.path(trace))
                        : matches(run, body.path("filter").asString())));
  }

  private static boolean matches(ObjectNode run, String filter) {
    if (filter.startsWith("in(trace_id, [")) {
      return filter.contains(run.path("trace_id").toString());
    }
    Matcher parts = FILTER.matcher(filter);
    return parts.matches()
        && Json.OWN
            .readTree(parts.group(1))
            .valueStream()
            .anyMatch(
                key ->
                    run.path("metadata")
                        .path(key.asString())
                        .equals(Json.OWN.readTree(parts.group(2))));
  }

  private static ObjectNode asVersion1(ObjectNode run) {
    ObjectNode old = run.deepCopy();
    old.put("parent_run_id", old.remove("parent_run_ids").path(0).stringValue(null));
    old.putObject("extra").set("metadata", old.remove("metadata"));
    Stream.of("run_type", "status")
        .forEach(field -> old.put(field, run.path(field).asString().toLowerCase(Locale.ROOT)));
    Stream.of("start_time", "end_time")
        .forEach(field -> old.put(field, run.path(field).asString().replace("Z", "")));
    if (run.has("total_cost")) {
      old.put("total_cost", run.path("total_cost").asString())
          .set("prompt_token_details", run.at("/prompt_token_details/raw"));
    }
    return old;
  }
}
