package dev.turnbook.application.pull;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.shared.json.Json;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Base64;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Langfuse 4, or version 3, which refuses the newer route with a status. */
final class FakeLangfuse extends FakeProvider {
  private static final String KEYS =
      "Basic " + Base64.getEncoder().encodeToString("pk-lf:sk-lf".getBytes(UTF_8));

  volatile int v2Status;

  /** Version 4 then has both routes, and its rows only in the older. */
  volatile boolean writesLegacy;

  FakeLangfuse(int v2Status) {
    this.v2Status = v2Status;
  }

  @Override
  Map<String, String> connection() {
    return Map.of(
        "type",
        "langfuse",
        "baseUrl",
        "http://" + host(),
        "publicKey",
        "pk-lf",
        "secretKey",
        "sk-lf");
  }

  @Override
  void addTurn(String chat, Instant at, String question, String reply) {
    String trace = "turn #" + UUID.randomUUID();
    rows.add(
        row(trace, "t-" + trace, "SPAN", "support", at)
            .putNull("parentObservationId")
            .put("sessionId", chat)
            .putNull("endTime")
            .put("input", question)
            .put("output", reply));
    rows.add(
        row(trace, "tool", "TOOL", "check_order", at.plusMillis(100))
            .put("input", "{\"order\":1}")
            .put("output", "{\"eta\":\"Friday\"}"));
    rows.add(
        row(trace, "model", "GENERATION", "reply", at.plusMillis(700))
            .put("model", "demo-model")
            .put("totalCost", new BigDecimal("0.001"))
            .set(
                "usageDetails",
                object(
                    Map.of("input", 80, "input_cached_tokens", 20, "output", 10, "total", 110))));
  }

  private static ObjectNode row(String trace, String id, String type, String name, Instant at) {
    return object(
        Map.of(
            "id",
            id,
            "traceId",
            trace,
            "projectId",
            "project",
            "parentObservationId",
            "t-" + trace,
            "type",
            type,
            "name",
            name,
            "startTime",
            at.toString(),
            "endTime",
            at.plusMillis(500).toString(),
            "sessionId",
            "",
            "model",
            ""));
  }

  @Override
  Answer answer(Call call) {
    if (!KEYS.equals(call.headers().getFirst("Authorization"))) {
      return Answer.status(401);
    }
    String path = call.path().substring("/api/public".length());
    if (path.equals("/projects")) {
      return Answer.ok(Map.of("data", List.of(Map.of("id", "project", "name", "Support"))));
    }
    if (path.equals("/v2/observations")) {
      return v2Status == 200 ? observations(call.query()) : Answer.status(v2Status);
    }
    if (v2Status == 200 && !writesLegacy) {
      return Answer.status(404);
    }
    return path.equals("/traces")
        ? traces(call.query())
        : trace(path.substring("/traces/".length()));
  }

  private Answer observations(Map<String, String> query) {
    JsonNode filter = Json.OWN.readTree(query.getOrDefault("filter", "[]")).path(0);
    List<ObjectNode> found =
        rows.stream()
            .filter(row -> !writesLegacy)
            .filter(row -> ignoresFilters || filter.isMissingNode() || matches(row, filter))
            .filter(
                row ->
                    ignoresFilters
                        || !query.containsKey("traceId")
                        || row.path("traceId").asString().equals(query.get("traceId")))
            .filter(
                row ->
                    !start(row).isBefore(Instant.parse(query.get("fromStartTime")))
                        && start(row).isBefore(Instant.parse(query.get("toStartTime"))))
            .sorted(Comparator.comparing(FakeLangfuse::start).reversed())
            .map(
                row ->
                    query.get("fields").contains("io")
                        ? row
                        : row.deepCopy().remove(List.of("input", "output")))
            .toList();
    int from = offset(query.get("cursor"));
    int size = Math.min(pageRows, Integer.parseInt(query.get("limit")));
    return Answer.ok(
        Map.of(
            "data",
            page(found, from, size),
            "meta",
            Collections.singletonMap("cursor", cursor(found, from + size))));
  }

  private static boolean matches(JsonNode row, JsonNode filter) {
    JsonNode value = row.path(filter.path("column").asString());
    return filter.path("operator").asString().equals("any of")
        ? filter.path("value").valueStream().anyMatch(value::equals)
        : filter.path("value").equals(value);
  }

  private Answer traces(Map<String, String> query) {
    List<ObjectNode> found =
        rows.stream()
            .filter(
                row ->
                    row.path("parentObservationId").isNull()
                        && !start(row).isBefore(Instant.parse(query.get("fromTimestamp"))))
            .filter(
                row ->
                    ignoresFilters
                        || row.path("sessionId").asString().equals(query.get("sessionId")))
            .map(FakeLangfuse::asTrace)
            .toList();
    return Answer.ok(
        Map.of(
            "data",
            page(found, (Integer.parseInt(query.get("page")) - 1) * PAGE, PAGE),
            "meta",
            Map.of("totalPages", (found.size() + PAGE - 1) / PAGE)));
  }

  private Answer trace(String id) {
    List<ObjectNode> own =
        rows.stream().filter(row -> row.path("traceId").asString().equals(id)).toList();
    ObjectNode trace = asTrace(own.get(0));
    trace
        .putArray("observations")
        .addAll(own.stream().skip(1).map(FakeLangfuse::asVersion3).toList());
    return Answer.ok(trace);
  }

  private static ObjectNode asTrace(ObjectNode root) {
    return root.deepCopy()
        .retain("projectId", "name", "sessionId", "input", "output")
        .put("id", root.path("traceId").asString())
        .put("timestamp", start(root).toString());
  }

  private static ObjectNode asVersion3(ObjectNode row) {
    ObjectNode old = row.deepCopy().putNull("parentObservationId").without("sessionId");
    old.set("calculatedTotalCost", old.remove("totalCost"));
    Stream.of("input", "output")
        .filter(old::has)
        .forEach(field -> old.set(field, Json.OWN.readTree(old.path(field).asString())));
    return old;
  }

  private static Instant start(ObjectNode row) {
    return Instant.parse(row.path("startTime").asString());
  }
}
