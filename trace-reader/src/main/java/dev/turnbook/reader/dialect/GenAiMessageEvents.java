package dev.turnbook.reader.dialect;

import com.google.protobuf.ByteString;
import dev.turnbook.reader.shape.BlockLists;
import dev.turnbook.reader.shape.JsonText;
import dev.turnbook.reader.shape.Utterance;
import dev.turnbook.shared.message.Role;
import io.opentelemetry.proto.common.v1.AnyValue;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** The GenAI conventions 1.36: an event per message, with its body's fields as attributes. */
record GenAiMessageEvents(SpanFields span, List<SpanFields> messages, List<SpanFields> choices)
    implements Dialect {
  private static final String CHOICE = "gen_ai.choice";

  /**
   * The attribute with a log record's body that was sent as text: its fields as JSON, or only the
   * content.
   */
  private static final String BODY = "gen_ai.event.content";

  private static final ByteString LIST_OF_OBJECTS = ByteString.copyFromUtf8("[{");
  private static final Pattern FIRST_BLOCK =
      Pattern.compile("\\[\\{\"(text|toolUse|toolResult|type\": ?\"text\\w*)\"");

  private static final List<String> BODY_FIELDS =
      List.of("content", "tool_calls", "id", "tool_call_id");
  private static final Map<String, String> ROLES =
      Map.of(
          "gen_ai.system.message", "system",
          "gen_ai.user.message", "user",
          "gen_ai.assistant.message", "assistant",
          "gen_ai.tool.message", "tool");

  static @Nullable Dialect recognise(SpanFields span) {
    if (span.events().isEmpty()) {
      return null;
    }
    return new GenAiMessageEvents(
        span,
        span.events().stream().filter(event -> ROLES.containsKey(event.name())).toList(),
        span.events().stream().filter(event -> event.name().equals(CHOICE)).toList());
  }

  @Override
  public @Nullable JsonNode input(Activity activity) {
    return bodies(messages, event -> event.asMessage(GenAiMessageEvents::message));
  }

  @Override
  public @Nullable JsonNode output(Activity activity) {
    return bodies(choices, GenAiMessageEvents::choice);
  }

  @Override
  public @Nullable List<Utterance> inputMessages(Activity activity) {
    JsonNode bodies = input(activity);
    return bodies == null
        ? null
        : UtteranceReader.messages(span, "gen_ai.*.message", bodies, Role.USER);
  }

  @Override
  public @Nullable List<Utterance> outputMessages(Activity activity) {
    JsonNode bodies = output(activity);
    return bodies == null ? null : UtteranceReader.messages(span, CHOICE, bodies, Role.ASSISTANT);
  }

  private static @Nullable JsonNode bodies(
      List<SpanFields> events, Function<SpanFields, JsonNode> body) {
    return events.isEmpty()
        ? null
        : JsonNodeFactory.instance.arrayNode().addAll(events.stream().map(body).toList());
  }

  private static ObjectNode message(SpanFields event) {
    ObjectNode message = JsonNodeFactory.instance.objectNode();
    message.put("role", ROLES.getOrDefault(event.name(), "assistant"));
    JsonNode body = event.at(BODY);
    if (body.has("role")
        || (body.isObject() && body.isEmpty())
        || BODY_FIELDS.stream().anyMatch(body::has)) {
      BODY_FIELDS.forEach(name -> copy(name, body.get(name), message));
      return message;
    }
    boolean isCut = body.isString() && JsonText.startsLikeStructure(body.stringValue());
    message.set("content", isCut ? message.objectNode() : content(event));
    copy("tool_calls", event.json("tool_calls"), message);
    copy("id", event.asSent(event.has("id") ? "id" : "tool_call_id"), message);
    return message;
  }

  /** What a person typed stays text, unless it is a list of content blocks, whole or cut. */
  private static @Nullable JsonNode content(SpanFields event) {
    AnyValue sent = event.value("content");
    if (sent == null) {
      return event.asSent(BODY);
    }
    if (sent.getStringValueBytes().startsWith(LIST_OF_OBJECTS)) {
      JsonNode blocks = event.at("content");
      if (BlockLists.isBlockList(blocks) || event.name().equals("gen_ai.tool.message")) {
        return blocks;
      }
      if (FIRST_BLOCK.matcher(blocks.stringValue("")).lookingAt()) {
        return JsonNodeFactory.instance.objectNode();
      }
    }
    return event.asSent("content");
  }

  private static JsonNode choice(SpanFields event) {
    if (event.at(BODY).path("message").isObject()) {
      return event.at(BODY);
    }
    JsonNode sent = event.json("message");
    ObjectNode choice = JsonNodeFactory.instance.objectNode();
    if (sent == null) {
      choice.set("message", message(event));
    } else if (sent.isObject()) {
      ObjectNode message =
          choice.putObject("message").put("role", "assistant").setAll((ObjectNode) sent);
      copy(
          // Early conventions put them beside the message.
          "tool_calls", event.json("tool_calls"), message);
    } else if (BlockLists.isBlockList(sent)) {
      choice.putObject("message").put("role", "assistant").set("content", sent);
    } else {
      return sent; // Bare text, or JSON that was cut.
    }
    copy("finish_reason", event.asSent("finish_reason"), choice);
    return choice;
  }

  private static void copy(String name, @Nullable JsonNode value, ObjectNode body) {
    if (value != null) {
      body.set(name, value);
    }
  }
}
