package dev.turnbook.reader.pulled;

import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.SpanMetadata;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** LangSmith's runs, as either version of its API gives them. */
public final class LangSmithRuns {
  /** The keys of a run's metadata that name its chat. The run's own session_id is its project. */
  public static final List<String> CHAT_KEYS =
      List.of("session_id", "conversation_id", "thread_id");

  private LangSmithRuns() {}

  public static boolean names(JsonNode run, String chat) {
    return chats(run).contains(chat);
  }

  /** When the day began on which a run's trace started, or 1970 if the run does not say. */
  public static Instant dayOfRoot(JsonNode run) {
    String rootDate = run.path("dotted_order").stringValue("").split("T", 2)[0];
    try {
      return LocalDate.parse(rootDate, DateTimeFormatter.BASIC_ISO_DATE)
          .atStartOfDay()
          .toInstant(ZoneOffset.UTC);
    } catch (DateTimeParseException e) {
      return Instant.EPOCH;
    }
  }

  /** The chat's spans of one trace, from all of its runs. Runs of other traces are ignored. */
  public static List<ReceivedSpan> of(PulledChat chat, String traceId, List<JsonNode> runs) {
    return chat.spans(
        "langsmith",
        PulledIds.trace("", traceId),
        runs.stream()
            .filter(
                run ->
                    traceId.equals(PulledRow.text(run.path("trace_id")))
                        && PulledRow.text(run.path("id")) != null)
            .map(LangSmithRuns::row)
            .toList());
  }

  private static PulledRow row(JsonNode run) {
    String kind = run.path("run_type").stringValue("chain").toLowerCase(Locale.ROOT);
    Map<String, String> attributes = new LinkedHashMap<>();
    attributes.put("langsmith.span.kind", kind);
    PulledRow.put(attributes, "langsmith.span.id", run.path("id"));
    PulledRow.put(attributes, "gen_ai.prompt", run.path("inputs"));
    PulledRow.put(attributes, "gen_ai.completion", run.path("outputs"));
    PulledRow.putObject(attributes, SpanMetadata.OBJECT, metadata(run));
    // The figures of any other run may include its descendants'.
    if (kind.equals("llm")) {
      PulledRow.put(attributes, "gen_ai.request.model", metadata(run).path("ls_model_name"));
      PulledRow.putObject(attributes, "langsmith.usage_metadata", usage(run));
    }
    return new PulledRow(
        run.path("id").asString(),
        parent(run),
        chats(run),
        run.path("name").stringValue(""),
        PulledRow.time(run.path("start_time")),
        PulledRow.time(run.path("end_time")),
        error(run),
        attributes);
  }

  private static @Nullable String parent(JsonNode run) {
    JsonNode ancestors = run.path("parent_run_ids");
    return PulledRow.text(
        run.hasNonNull("parent_run_id")
            ? run.path("parent_run_id")
            : ancestors.path(ancestors.size() - 1));
  }

  private static JsonNode metadata(JsonNode run) {
    return run.path("metadata").isObject()
        ? run.path("metadata")
        : run.path("extra").path("metadata");
  }

  private static Set<String> chats(JsonNode run) {
    return CHAT_KEYS.stream()
        .map(key -> PulledRow.text(metadata(run).path(key)))
        .filter(Objects::nonNull)
        .collect(Collectors.toSet());
  }

  private static @Nullable String error(JsonNode run) {
    String error = PulledRow.text(run.path("error"));
    return error == null && run.path("status").stringValue("").equalsIgnoreCase("error")
        ? "error"
        : error;
  }

  private static JsonNode usage(JsonNode run) {
    ObjectNode usage = JsonNodeFactory.instance.objectNode();
    usage.set("input_tokens", run.path("prompt_tokens"));
    usage.set("output_tokens", run.path("completion_tokens"));
    usage.set("input_token_details", details(run.path("prompt_token_details")));
    usage.set("output_token_details", details(run.path("completion_token_details")));
    usage.set("total_cost", run.path("total_cost"));
    return usage.removeIf(value -> value.isNull() || value.isMissingNode());
  }

  private static JsonNode details(JsonNode details) {
    return details.has("raw") ? details.path("raw") : details;
  }
}
