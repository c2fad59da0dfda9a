package dev.turnbook.command.transcript;

import dev.turnbook.reader.shape.ImportedBlocks;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Converts one message of OpenAI's or Anthropic's APIs to GenAI parts. Text stays exactly as sent.
 */
final class ProviderParts {
  /** The fields of a message that become parts. Its other fields are copied as they are. */
  static final List<String> FIELDS =
      List.of("content", "parts", "refusal", "tool_calls", "function_call", "tool_call_id");

  private static final Set<String> TEXT_TYPES =
      Set.of("text", "input_text", "output_text", "refusal");

  private ProviderParts() {}

  static List<ObjectNode> ofMessage(ImportField message) {
    List<ObjectNode> parts = new ArrayList<>(ofContent(content(message)));
    parts.addAll(ofContent(message.get("refusal")));
    parts.addAll(ofContent(message.get("audio").get("transcript")));
    if (!message.get("tool_calls").isAbsent()) {
      message.get("tool_calls").items().forEach(call -> parts.add(ofToolCall(call)));
    }
    if (!message.get("function_call").isAbsent()) {
      parts.add(ofToolCall(message.get("function_call")));
    }
    return parts;
  }

  /** A tool message's content is its result, unless the content is itself a list of results. */
  static List<ObjectNode> ofToolMessage(ImportField message) {
    JsonNode sent = message.value();
    JsonNode content = content(message).value();
    if (content.isArray() && content.valueStream().anyMatch(ImportedBlocks::isToolResult)) {
      return ofMessage(message);
    }
    ObjectNode block = ofType("tool_result");
    block.set("tool_use_id", sent.get("tool_call_id"));
    block.set("content", content.isMissingNode() ? null : content);
    if (sent.path("is_error").booleanValue(false)
        || sent.path("isError").booleanValue(false)
        || sent.path("status").stringValue("").equals("error")) {
      block.put("is_error", true);
    }
    return List.of(ImportedBlocks.part(block));
  }

  /** Converts content that is text, a list of blocks, or absent. */
  static List<ObjectNode> ofContent(ImportField content) {
    if (content.isAbsent()) {
      return List.of();
    }
    if (content.value().isString()) {
      return content.text().isEmpty() ? List.of() : List.of(ofBlock(content));
    }
    if (!content.value().isArray()) {
      throw content.mustBe("a string or an array of blocks");
    }
    return content.items().stream().map(ProviderParts::ofBlock).toList();
  }

  static ObjectNode ofBlock(ImportField block) {
    if (block.value().isString()) {
      return ofType("text").put("content", block.text());
    }
    ObjectNode sent = block.object();
    if (!TEXT_TYPES.contains(block.get("type").name().strip().toLowerCase(Locale.ROOT))) {
      ObjectNode part = ImportedBlocks.part(sent);
      if (part.path("type").stringValue("").equals("tool_call") && !sent.has("toolName")) {
        block.get("name").name();
      }
      return part;
    }
    String key =
        Stream.of("text", "refusal", "content").filter(sent::has).findFirst().orElse("text");
    ObjectNode part = ofType("text").put("content", block.get(key).text());
    sent.without(key).forEachEntry(part::putIfAbsent);
    return part;
  }

  private static ImportField content(ImportField message) {
    ImportField parts = message.get("parts");
    if (!parts.isAbsent() && !message.get("content").isAbsent()) {
      throw parts.mustBe("left out beside content");
    }
    return parts.isAbsent() ? message.get("content") : parts;
  }

  /**
   * Converts a tool call. Chat Completions nests its name and arguments; the Responses API does
   * not.
   */
  private static ObjectNode ofToolCall(ImportField call) {
    ObjectNode item = ofType("function_call");
    ImportField tool =
        Stream.of("function", "custom")
            .map(call::get)
            .filter(nested -> !nested.isAbsent())
            .findFirst()
            .orElse(call);
    call.object().without(List.of("function", "custom")).forEachEntry(item::putIfAbsent);
    tool.object().forEachEntry(item::putIfAbsent);
    return ImportedBlocks.part(item.put("name", tool.get("name").name()));
  }

  private static ObjectNode ofType(String type) {
    return JsonNodeFactory.instance.objectNode().put("type", type);
  }
}
