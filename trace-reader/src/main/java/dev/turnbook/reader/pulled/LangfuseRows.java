package dev.turnbook.reader.pulled;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.SpanMetadata;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Langfuse's observations, and the traces of its version 3. */
public final class LangfuseRows {
  private static final String OBSERVATION = "langfuse.observation.";

  /**
   * Langfuse 4 turns a trace's own record into a row whose id is this prefix and the trace's id.
   */
  private static final String TRACE_ROW = "t-";

  /** Until its database has merged them, Langfuse serves each version of an updated row. */
  private static final Comparator<JsonNode> BY_VERSION =
      Comparator.comparing(
              (JsonNode row) ->
                  requireNonNullElse(PulledRow.time(row.path("updatedAt")), Instant.EPOCH))
          .thenComparing(row -> row.hasNonNull("endTime"));

  private LangfuseRows() {}

  /** Whether an observation or a trace says that it is of the chat. */
  public static boolean names(JsonNode row, String chat) {
    return chat.equals(PulledRow.text(row.path("sessionId")));
  }

  /**
   * The chat's spans of one trace, from all of its observations. Those of other traces are ignored.
   */
  public static List<ReceivedSpan> ofObservations(
      PulledChat chat, String traceId, List<JsonNode> observations) {
    Map<String, JsonNode> latest = new LinkedHashMap<>();
    for (JsonNode row : observations) {
      String id = PulledRow.text(row.path("id"));
      if (id != null && traceId.equals(PulledRow.text(row.path("traceId")))) {
        latest.merge(id, row, BinaryOperator.maxBy(BY_VERSION));
      }
    }
    List<JsonNode> own = List.copyOf(latest.values());
    String project =
        own.stream()
            .map(row -> PulledRow.text(row.path("projectId")))
            .filter(Objects::nonNull)
            .findFirst()
            .orElse("");
    return chat.spans(
        "langfuse",
        PulledIds.trace(project, traceId),
        own.stream().map(row -> row(row, traceId, own)).toList());
  }

  /**
   * Converts a trace of version 3 to the spans that version 4 would give, so an upgrade of Langfuse
   * doubles nothing.
   */
  public static List<ReceivedSpan> ofTrace(PulledChat chat, String traceId, JsonNode trace) {
    if (!traceId.equals(PulledRow.text(trace.path("id")))) {
      return List.of();
    }
    ObjectNode root =
        JsonNodeFactory.instance
            .objectNode()
            .put("id", TRACE_ROW + traceId)
            .put("traceId", traceId)
            .put("type", "SPAN");
    root.set("startTime", trace.path("timestamp"));
    Stream.of(
            "projectId",
            "name",
            "sessionId",
            "userId",
            "version",
            "environment",
            "input",
            "output",
            "metadata")
        .forEach(field -> root.set(field, trace.path(field)));
    List<JsonNode> rows = new ArrayList<>(List.of(root));
    for (JsonNode observation : trace.path("observations")) {
      if (observation instanceof ObjectNode fields) {
        ObjectNode row = fields.objectNode().setAll(fields);
        rows.add(parent(row) == null ? row.put("parentObservationId", TRACE_ROW + traceId) : row);
      }
    }
    return ofObservations(chat, traceId, rows);
  }

  private static PulledRow row(JsonNode row, String traceId, List<JsonNode> trace) {
    Map<String, String> attributes = new LinkedHashMap<>();
    attributes.put(
        OBSERVATION + "type", row.path("type").stringValue("span").toLowerCase(Locale.ROOT));
    PulledRow.put(attributes, OBSERVATION + "id", row.path("id"));
    PulledRow.put(attributes, OBSERVATION + "input", row.path("input"));
    PulledRow.put(attributes, OBSERVATION + "output", row.path("output"));
    PulledRow.put(
        attributes,
        OBSERVATION + "model.name",
        row.path(PulledRow.text(row.path("model")) == null ? "providedModelName" : "model"));
    PulledRow.putObject(attributes, OBSERVATION + "model.parameters", row.path("modelParameters"));
    PulledRow.putObject(attributes, OBSERVATION + "usage_details", row.path("usageDetails"));
    PulledRow.putObject(attributes, OBSERVATION + "cost_details", cost(row));
    PulledRow.put(attributes, "user.id", row.path("userId"));
    PulledRow.put(attributes, "langfuse.version", row.path("version"));
    PulledRow.put(attributes, "langfuse.environment", row.path("environment"));
    PulledRow.putObject(attributes, SpanMetadata.OBJECT, row.path("metadata"));
    String id = row.path("id").asString();
    String session = PulledRow.text(row.path("sessionId"));
    return new PulledRow(
        id,
        parent(row),
        session == null ? Set.of() : Set.of(session),
        row.path("name").stringValue(""),
        PulledRow.time(row.path("startTime")),
        PulledRow.time(row.path("endTime")),
        error(id.equals(TRACE_ROW + traceId) ? outermost(row, trace) : row),
        attributes);
  }

  /** A trace's own record has no level. It failed if its only child did. */
  private static JsonNode outermost(JsonNode traceRow, List<JsonNode> trace) {
    List<JsonNode> children =
        trace.stream().filter(row -> traceRow.path("id").asString().equals(parent(row))).toList();
    return children.size() == 1 && error(traceRow) == null ? children.get(0) : traceRow;
  }

  private static @Nullable String parent(JsonNode row) {
    return PulledRow.text(row.path("parentObservationId"));
  }

  private static @Nullable String error(JsonNode row) {
    return row.path("level").stringValue("").equalsIgnoreCase("ERROR")
        ? requireNonNullElse(PulledRow.text(row.path("statusMessage")), "error")
        : null;
  }

  private static JsonNode cost(JsonNode row) {
    JsonNode total = row.path(row.hasNonNull("totalCost") ? "totalCost" : "calculatedTotalCost");
    return row.path("costDetails").isEmpty() && total.isNumber()
        ? JsonNodeFactory.instance.objectNode().set("total", total)
        : row.path("costDetails");
  }
}
