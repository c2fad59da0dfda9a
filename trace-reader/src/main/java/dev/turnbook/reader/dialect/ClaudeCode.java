package dev.turnbook.reader.dialect;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.reader.shape.AppValues;
import dev.turnbook.reader.shape.JsonText;
import dev.turnbook.reader.shape.Utterance;
import dev.turnbook.reader.span.Attributes;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.SpanMetadata;
import dev.turnbook.shared.message.Role;
import io.opentelemetry.proto.common.v1.AnyValue;
import io.opentelemetry.proto.common.v1.KeyValue;
import io.opentelemetry.proto.trace.v1.Span;
import io.opentelemetry.proto.trace.v1.Status;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * Claude Code, and the Agent SDK that runs it. Replies, tools' arguments and costs come as log
 * events, or with detailed tracing partly on the spans.
 */
record ClaudeCode(SpanFields fields, String type) implements Dialect {
  private static final String PREFIX = "claude_code.";
  private static final String INTERACTION = "interaction";
  private static final String MODEL_CALL = "llm_request";
  private static final String TOOL = "tool";
  private static final String RESPONSE_EVENT = PREFIX + "assistant_response";
  private static final String MODEL_OUTPUT = "response.model_output";
  private static final String TOOL_INPUT = "tool_input";
  private static final String NEW_CONTEXT = "new_context";
  private static final String REQUEST_ID = "request_id";
  private static final String CALL_ID = "tool_use_id";
  private static final String COST = "cost_usd";
  private static final String ERROR = "error";

  /** The arguments that a tool's span still has when its whole input is not recorded. */
  private static final List<String> ARGUMENTS =
      List.of("full_command", "file_path", "skill_name", "subagent_type");

  static @Nullable Dialect recognise(SpanFields span) {
    String type = type(span.span());
    return type == null ? null : new ClaudeCode(span, type);
  }

  /**
   * The span's type. It is also read from an attribute, since a Collector may have renamed the
   * span.
   */
  private static @Nullable String type(ReceivedSpan span) {
    if (span.name().startsWith(PREFIX)) {
      return span.name().substring(PREFIX.length());
    }
    return span.origin().scopeName().startsWith("com.anthropic.claude_code")
        ? label(span.attributes(), "span.type")
        : null;
  }

  @Override
  public @Nullable Activity activity() {
    return switch (type) {
      case INTERACTION -> Activity.AGENT;
      case MODEL_CALL -> isMainThread(fields) || isSubAgent() ? Activity.MODEL : Activity.CHORE;
      case TOOL -> Activity.TOOL;
      case "tool.execution", "tool.blocked_on_user", "hook" -> Activity.OTHER;
      default -> null;
    };
  }

  @Override
  public @Nullable String name(Activity activity) {
    return fields.nameOrId("tool_name");
  }

  @Override
  public @Nullable String model() {
    return type.equals(MODEL_CALL) ? fields.nameOrId("model") : null;
  }

  @Override
  public @Nullable String callId() {
    return fields.nameOrId(CALL_ID);
  }

  @Override
  public @Nullable JsonNode input(Activity activity) {
    if (activity != Activity.TOOL) {
      return activity == Activity.MODEL ? asText(text(fields, NEW_CONTEXT)) : null;
    }
    String whole = text(fields, TOOL_INPUT);
    if (whole != null) {
      return JsonText.decode(withoutHeading("[TOOL INPUT", whole)).value();
    }
    ObjectNode arguments = JsonNodeFactory.instance.objectNode();
    for (String key : ARGUMENTS) {
      String value = text(fields, key);
      if (value != null) {
        arguments.put(key.equals("full_command") ? "command" : key, value);
      }
    }
    return arguments.isEmpty() ? null : arguments;
  }

  @Override
  public @Nullable JsonNode output(Activity activity) {
    if (activity != Activity.TOOL) {
      return asText(text(fields, MODEL_OUTPUT));
    }
    SpanFields event = fields.lastEvent("tool.output");
    String shown = event == null ? null : text(event, "output", "content", "diff");
    String whole = text(fields, NEW_CONTEXT);
    return shown != null || whole == null
        ? asText(shown)
        : JsonText.decode(withoutHeading("[TOOL RESULT", whole)).value();
  }

  @Override
  public @Nullable List<Utterance> inputMessages(Activity activity) {
    String prompt = type.equals(INTERACTION) ? text(fields, "user_prompt") : null;
    return prompt == null ? null : AppValues.text(prompt, Role.USER);
  }

  @Override
  public @Nullable List<Utterance> outputMessages(Activity activity) {
    String reply = isMainThread(fields) && !isSubAgent() ? text(fields, MODEL_OUTPUT) : null;
    if (type.equals(INTERACTION)) {
      for (SpanFields event : fields.events()) {
        if (event.name().equals(RESPONSE_EVENT) && isMainThread(event)) {
          reply = text(event, "response");
        }
      }
    }
    return reply == null ? null : AppValues.text(reply, Role.ASSISTANT);
  }

  /** Claude Code's input count is Anthropic's, which leaves out cache reads and writes. */
  @Override
  public @Nullable Long tokens(TokenKind kind) {
    Long uncached = type.equals(MODEL_CALL) ? UsageValues.count(fields, "input_tokens") : null;
    if (uncached == null) {
      return null;
    }
    long read = requireNonNullElse(UsageValues.count(fields, "cache_read_tokens"), 0L);
    long written = requireNonNullElse(UsageValues.count(fields, "cache_creation_tokens"), 0L);
    return switch (kind) {
      case INPUT -> Long.valueOf(uncached + read + written);
      case OUTPUT -> UsageValues.count(fields, "output_tokens");
      case CACHED -> Long.valueOf(read);
      case REASONING -> null;
      case CACHE_WRITE -> Long.valueOf(written);
    };
  }

  @Override
  public @Nullable BigDecimal cost() {
    return type.equals(MODEL_CALL) ? UsageValues.cost(fields, COST) : null;
  }

  @Override
  public @Nullable String error() {
    return fields.nameOrId(ERROR);
  }

  /**
   * Whether a model call is the chat's own, and not a sub-agent's or one for a title or a summary.
   */
  private static boolean isMainThread(SpanFields call) {
    String source = requireNonNullElse(call.nameOrId("query_source", "query_source_safe"), "main");
    return source.startsWith("repl_main_thread") || source.equals("sdk") || source.equals("main");
  }

  private boolean isSubAgent() {
    return fields.has("agent_id")
        || "tool".equals(fields.nameOrId("llm_request.context"))
        || requireNonNullElse(fields.nameOrId("query_source"), "").startsWith("agent:");
  }

  /** The text under the first of these keys that has any. Null if that text was withheld. */
  private static @Nullable String text(SpanFields source, String... keys) {
    String text = source.nameOrId(keys);
    return "<REDACTED>".equals(text) ? null : text;
  }

  private static @Nullable JsonNode asText(@Nullable String text) {
    return text == null ? null : StringNode.valueOf(text);
  }

  private static String withoutHeading(String heading, String text) {
    return text.startsWith(heading) ? text.substring(text.indexOf('\n') + 1) : text;
  }

  /**
   * Copies replies, costs and arguments from log events to the model call or tool that they are
   * about, since the events are attached to whichever span was active. Also gives a tool the
   * failure of its execution span.
   */
  static List<ReceivedSpan> withOutcomes(List<ReceivedSpan> trace) {
    if (trace.stream().allMatch(span -> type(span) == null)) {
      return trace;
    }
    Map<String, List<KeyValue>> factsById = new HashMap<>();
    for (ReceivedSpan span : trace.stream().sorted(ReceivedSpan.BY_START).toList()) {
      if ("tool.execution".equals(type(span)) && hasFailed(span)) {
        String reason = requireNonNullElse(label(span.attributes(), ERROR), ERROR);
        note(span.parentId(), SpanMending.attribute(ERROR, reason).getValue(), ERROR, factsById);
      }
      span.otlp().getEventsList().forEach(event -> note(event, factsById));
    }
    return trace.stream()
        .map(span -> SpanMending.with(span, missingFacts(span, factsById)))
        .toList();
  }

  private static boolean hasFailed(ReceivedSpan span) {
    AnyValue success = span.attributes().get("success");
    return span.otlp().getStatus().getCode() == Status.StatusCode.STATUS_CODE_ERROR
        || (success != null && !success.getBoolValue() && !success.getStringValue().equals("true"));
  }

  private static void note(Span.Event event, Map<String, List<KeyValue>> factsById) {
    Attributes said = new Attributes(event.getAttributesList());
    switch (event.getName()) {
      case RESPONSE_EVENT ->
          note(label(said, REQUEST_ID), said.get("response"), MODEL_OUTPUT, factsById);
      case PREFIX + "api_request" -> note(label(said, REQUEST_ID), said.get(COST), COST, factsById);
      case PREFIX + "tool_result" ->
          note(label(said, CALL_ID), said.get(TOOL_INPUT), TOOL_INPUT, factsById);
      default -> {}
    }
  }

  private static void note(
      @Nullable String id,
      @Nullable AnyValue value,
      String key,
      Map<String, List<KeyValue>> factsById) {
    if (id != null && value != null) {
      factsById
          .computeIfAbsent(id, absent -> new ArrayList<>())
          .add(KeyValue.newBuilder().setKey(key).setValue(value).build());
    }
  }

  private static List<KeyValue> missingFacts(
      ReceivedSpan span, Map<String, List<KeyValue>> factsById) {
    List<KeyValue> facts = new ArrayList<>(factsById.getOrDefault(span.id(), List.of()));
    String id = label(span.attributes(), TOOL.equals(type(span)) ? CALL_ID : REQUEST_ID);
    if (id != null) {
      facts.addAll(factsById.getOrDefault(id, List.of()));
    }
    facts.removeIf(fact -> span.attributes().get(fact.getKey()) != null);
    return facts;
  }

  private static @Nullable String label(Attributes attributes, String key) {
    return SpanMetadata.nameOrId(attributes.get(key));
  }
}
