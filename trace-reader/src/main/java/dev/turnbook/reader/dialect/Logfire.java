package dev.turnbook.reader.dialect;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.reader.shape.Piece;
import dev.turnbook.reader.shape.Utterance;
import dev.turnbook.shared.message.Role;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/**
 * Logfire's instrumentation of the OpenAI and Anthropic clients and of the OpenAI Agents SDK. Where
 * a span also follows the GenAI conventions, their dialects read its messages.
 */
record Logfire(SpanFields fields) implements Dialect {
  private static final String REQUEST = "request_data";
  private static final String RESPONSE = "response_data";
  private static final String EVENTS = "events";

  @Override
  public @Nullable Activity activity() {
    if ("pending_span".equals(fields.nameOrId("logfire.span_type")) || opensAStream()) {
      return Activity.CHORE;
    }
    return switch (requireNonNullElse(fields.nameOrId("logfire.msg_template"), "")) {
      case "Agent run: {name!r}" -> Activity.AGENT;
      case "Function: {name}" -> Activity.TOOL;
      case "Guardrail {name!r} {triggered=}" -> Activity.GUARDRAIL;
      default -> fields.has("gen_ai.operation.name") ? null : impliedActivity();
    };
  }

  private @Nullable Activity impliedActivity() {
    if (!fields.has(REQUEST)) {
      return null;
    }
    return fields.name().startsWith("Embedding") ? Activity.CHORE : Activity.MODEL;
  }

  /**
   * A streamed model call's span ends at once. The log span that follows has the request and the
   * reply.
   */
  private boolean opensAStream() {
    if (!fields.has(REQUEST)
        || !"span".equals(fields.nameOrId("logfire.span_type"))
        || fields.has(RESPONSE)
        || fields.has(GenAiAttributes.OUTPUT)
        || new SpanStatus(fields).error() != null) {
      return false;
    }
    return fields.at(REQUEST).path("stream").booleanValue(false)
        || (fields.has(GenAiAttributes.INPUT) && !fields.has("gen_ai.response.model"));
  }

  @Override
  public @Nullable String name(Activity activity) {
    return activity != Activity.MODEL && activity() == activity ? fields.nameOrId("name") : null;
  }

  @Override
  public @Nullable String model() {
    return fields.at(REQUEST).path("model").stringValue(null);
  }

  @Override
  public @Nullable JsonNode input(Activity activity) {
    if (activity() == Activity.TOOL) {
      return fields.json("input");
    }
    if (!isOwnModelCall(activity) || fields.has(GenAiAttributes.INPUT)) {
      return null;
    }
    // The Agents SDK's request_data holds the reply too.
    JsonNode sent = fields.json("raw_input", "input");
    return sent != null ? sent : fields.has(EVENTS) ? events(false) : fields.json(REQUEST);
  }

  @Override
  public @Nullable JsonNode output(Activity activity) {
    if (activity() == Activity.TOOL) {
      return fields.json("output");
    }
    if (!isOwnModelCall(activity) || fields.has(GenAiAttributes.OUTPUT)) {
      return null;
    }
    JsonNode sent = fields.json(RESPONSE, "response", "output");
    return sent != null ? sent : events(true);
  }

  @Override
  public @Nullable List<Utterance> inputMessages(Activity activity) {
    return UtteranceReader.fromValue(fields, REQUEST, input(activity), Role.USER, activity);
  }

  @Override
  public @Nullable List<Utterance> outputMessages(Activity activity) {
    JsonNode output = output(activity);
    JsonNode streamed = output == null ? null : output.get("combined_chunk_content");
    List<Utterance> said =
        UtteranceReader.fromValue(
            fields, RESPONSE, streamed != null ? streamed : output, Role.ASSISTANT, activity);
    boolean isAnthropic = fields.at(RESPONSE).path("usage").has("input_tokens");
    return said != null && isAnthropic
        ? said.stream().map(Logfire::withBareArguments).toList()
        : said;
  }

  @Override
  public @Nullable Long tokens(TokenKind kind) {
    String key = fields.has(RESPONSE) ? RESPONSE : "response";
    return fields.has(key) && hasRequest()
        ? new ProviderUsage(fields, key, fields.at(key).path("usage")).tokens(kind)
        : null;
  }

  private boolean isOwnModelCall(Activity activity) {
    return activity == Activity.MODEL && hasRequest();
  }

  /**
   * Whether Logfire itself recorded a model's request. Pydantic AI's spans have Logfire's keys too,
   * with different {@code events}.
   */
  private boolean hasRequest() {
    return fields.has(REQUEST) || fields.name().startsWith("Responses API");
  }

  /**
   * For the Responses API, one attribute lists all messages. The assistant's last ones are the
   * output.
   */
  private @Nullable JsonNode events(boolean output) {
    List<JsonNode> events =
        fields
            .at(EVENTS)
            .valueStream()
            .filter(event -> !event.path("event.name").stringValue("").equals("gen_ai.unknown"))
            .toList();
    int split = events.size();
    while (split > 0 && events.get(split - 1).path("role").stringValue("").equals("assistant")) {
      split--;
    }
    List<JsonNode> side = output ? events.subList(split, events.size()) : events.subList(0, split);
    return side.isEmpty() ? null : JsonNodeFactory.instance.arrayNode().addAll(side);
  }

  /** Logfire wraps the arguments of Anthropic's tool calls as {@code {input: arguments}}. */
  private static Utterance withBareArguments(Utterance message) {
    List<Piece> pieces = new ArrayList<>(message.pieces());
    pieces.replaceAll(
        piece ->
            piece instanceof Piece.ToolCall call && call.arguments().has("input")
                ? new Piece.ToolCall(call.id(), call.name(), call.arguments().path("input"))
                : piece);
    return new Utterance(message.role(), pieces, message.finished());
  }
}
