package dev.turnbook.command.transcript;

import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.json.Times;
import dev.turnbook.shared.message.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Converts messages of OpenAI's or Anthropic's APIs to GenAI messages and instructions. */
final class ProviderMessages {
  private final List<ImportField> messages = new ArrayList<>();
  private final StringJoiner instructions = new StringJoiner("\n\n");
  private final ToolCallIds toolCallIds = new ToolCallIds();

  /** The parts of the last message, while items of the Responses API are adding to it. */
  private @Nullable ArrayNode openItems;

  private ProviderMessages() {}

  static ProviderMessages of(ImportField body) {
    ProviderMessages converted = new ProviderMessages();
    for (ImportField prompt : List.of(body.get("instructions"), body.get("system"))) {
      converted.addInstructions(prompt, ProviderParts.ofContent(prompt));
    }
    for (ImportField item : body.get("messages").items()) {
      ObjectNode sent = item.object();
      if (sent.has("role") || !sent.has("type") || type(sent).equals("message")) {
        converted.addMessage(item);
      } else if (type(sent).equals("mcp_call")) {
        converted.addMcpCall(item);
      } else {
        converted.addItem(item);
      }
    }
    return converted;
  }

  /** The converted messages. Each has the path of the sent message that it came from. */
  List<ImportField> messages() {
    return messages;
  }

  /** The system and developer messages as one text. Empty when there are none. */
  String instructions() {
    return instructions.toString();
  }

  private void addMessage(ImportField message) {
    openItems = null;
    ImportField role = message.get("role");
    // Messages exported from a table may have tool_call_id on the row that makes the tool call too.
    boolean answersCall =
        !message.get("tool_call_id").value().stringValue("").isBlank()
            && message.get("tool_calls").value().isEmpty()
            && message.get("function_call").isAbsent();
    switch (answersCall ? "tool" : role.value().stringValue("").strip().toLowerCase(Locale.ROOT)) {
      case "system", "developer" -> addInstructions(message, contentParts(message));
      case "user" -> add(message, Role.USER, contentParts(message));
      case "assistant" -> add(message, Role.ASSISTANT, contentParts(message));
      case "tool", "function" -> add(message, Role.TOOL, ProviderParts.ofToolMessage(message));
      default -> throw role.mustBe("system, developer, user, assistant or tool");
    }
  }

  /**
   * Refuses a message with no known content field, since its words would be stored but never shown.
   */
  private static List<ObjectNode> contentParts(ImportField message) {
    List<ObjectNode> parts = ProviderParts.ofMessage(message);
    if (parts.isEmpty() && ProviderParts.FIELDS.stream().noneMatch(message.value()::has)) {
      throw message.get("content").mustBe("a string or an array of blocks");
    }
    return parts;
  }

  /**
   * Adds an item of the Responses API that is no message. Consecutive items of the model make one
   * message.
   */
  private void addItem(ImportField item) {
    ObjectNode part = ProviderParts.ofBlock(item);
    if (type(part).equals("text") || (item.value().path("content").isString() && !isTool(part))) {
      throw item.get("role").mustBe("system, developer, user, assistant or tool");
    }
    Role role = roleOf(part, type(part).endsWith("_output") ? Role.TOOL : Role.ASSISTANT);
    ArrayNode parts =
        role == Role.ASSISTANT && openItems != null ? openItems : begin(item, role, false);
    append(parts, part);
    openItems = role == Role.ASSISTANT ? parts : null;
  }

  /** An MCP item holds both the tool call and, once that has ended, its output or error. */
  private void addMcpCall(ImportField item) {
    boolean failed = !item.get("error").isAbsent();
    String outcome = failed ? "error" : "output";
    ObjectNode call = item.object().deepCopy().put("type", "function_call");
    call.remove(outcome);
    addItem(new ImportField(item.path(), call.removeNulls()));
    if (!item.get(outcome).isAbsent()) {
      ObjectNode result = call.objectNode().put("type", "function_call_output");
      result.set("call_id", call.get("id")).set("output", item.get(outcome).value());
      addItem(new ImportField(item.path(), failed ? result.put("is_error", true) : result));
    }
  }

  /**
   * Adds a message, split wherever the role changes: Anthropic puts tool results inside the user's
   * or the model's message.
   */
  private void add(ImportField message, Role speaker, List<ObjectNode> parts) {
    Role role = parts.isEmpty() ? speaker : roleOf(parts.get(0), speaker);
    ArrayNode open = begin(message, role, true);
    for (ObjectNode part : parts) {
      if (roleOf(part, speaker) != role) {
        role = roleOf(part, speaker);
        open = begin(message, role, false);
      }
      append(open, part);
    }
  }

  private void append(ArrayNode parts, ObjectNode part) {
    switch (type(part)) {
      case "tool_call" -> toolCallIds.giveIdToCall(part);
      case "tool_call_response" -> toolCallIds.giveIdToResult(part);
      default -> {}
    }
    parts.add(part);
  }

  /** Starts a message, and returns its parts. */
  private ArrayNode begin(ImportField source, Role role, boolean withOtherFields) {
    if (role != Role.TOOL) {
      toolCallIds.beginRound();
    }
    ObjectNode message = JsonNodeFactory.instance.objectNode().put("role", role.label());
    ArrayNode parts = message.putArray("parts");
    JsonNode time = source.get("timestamp").value();
    if (!source.get("timestamp").isAbsent()) {
      message.set("timestamp", time);
      Times.ofUnix(time.stringValue(time.toString()))
          .ifPresent(unix -> message.put("timestamp", unix.toString()));
    }
    if (withOtherFields) {
      source
          .object()
          .forEachEntry(
              (name, value) -> {
                if (!ProviderParts.FIELDS.contains(name) && !value.isNull()) {
                  message.putIfAbsent(name, value);
                }
              });
    }
    messages.add(new ImportField(source.path(), message));
    return parts;
  }

  private void addInstructions(ImportField source, List<ObjectNode> parts) {
    for (ObjectNode part : parts) {
      if (!type(part).equals("text")) {
        throw Refusal.invalid(
            "%s holds instructions, which must be text, not %s"
                .formatted(source.path(), Refusal.quote(type(part))));
      }
      instructions.add(part.path("content").stringValue());
    }
  }

  private static Role roleOf(ObjectNode part, Role speaker) {
    return switch (type(part)) {
      case "tool_call" -> Role.ASSISTANT;
      case "tool_call_response" -> Role.TOOL;
      default -> speaker;
    };
  }

  private static boolean isTool(ObjectNode part) {
    return type(part).startsWith("tool_call");
  }

  private static String type(ObjectNode part) {
    return part.path("type").stringValue("");
  }
}
