package dev.turnbook.reader.dialect;

import dev.turnbook.reader.shape.JsonText;
import dev.turnbook.reader.shape.MessageShapes;
import dev.turnbook.reader.shape.Utterance;
import dev.turnbook.shared.message.Role;
import io.opentelemetry.proto.trace.v1.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Messages that were flattened into indexed keys under one prefix. */
record IndexedMessages(SpanFields span, String prefix) {
  @Nullable JsonNode json() {
    return span.indexed(prefix, this::mend);
  }

  @Nullable List<Utterance> read(Role speaker) {
    if (speaker == Role.USER && stopsEarly()) {
      return null; // The last question left would be an old one from the history.
    }
    JsonNode messages = json();
    return messages == null
        ? null
        : UtteranceReader.messages(span, prefix + "*", messages, speaker);
  }

  /** Whether the sender reached its limit on attributes in the middle of these messages. */
  private boolean stopsEarly() {
    Span otlp = span.span().otlp();
    int count = otlp.getAttributesCount();
    return otlp.getDroppedAttributesCount() != 0
        && count > 0
        && otlp.getAttributes(count - 1).getKey().startsWith(prefix)
        && otlp.getAttributesList().stream()
            .anyMatch(pair -> pair.getKey().startsWith(prefix + "0."));
  }

  private void mend(ObjectNode message) {
    String text = message.path("content").stringValue("");
    JsonNode function = message.remove("function_call_name");
    if (function != null) {
      message
          .putObject("function_call")
          .set("name", function)
          .set("arguments", message.remove("function_call_arguments_json"));
    }
    JsonNode contents = message.remove("contents");
    if (contents != null && contents.isArray()) {
      // OpenInference repeats the tool calls among the contents, and the text beside them.
      ArrayNode blocks = message.arrayNode();
      contents.valueStream().filter(block -> !block.has("function")).forEach(blocks::add);
      if (text.isBlank() || blocks.valueStream().anyMatch(IndexedMessages::isSpoken)) {
        message.set("content", blocks);
      } else {
        message.set("content", blocks.insert(0, text));
      }
    } else if ((text.equals("null") || text.equals("\"\"")) && standsForNoContent(message)) {
      message.putNull("content");
    } else if (text.startsWith("[{")) {
      // OpenLLMetry writes a list of blocks as JSON text.
      JsonNode blocks = JsonText.decode(text).value();
      boolean isConverse =
          blocks.isArray()
              && prefix.equals(GenAiIndexed.PROMPT)
              && span.span().origin().scopeName().endsWith("bedrock");
      if (isConverse || (blocks.path(0).has("type") && MessageShapes.holdsMessages(blocks))) {
        message.set("content", blocks);
      }
    }
  }

  private static boolean isSpoken(JsonNode block) {
    return block.has("text") && !block.path("type").stringValue("").equals("reasoning");
  }

  private boolean standsForNoContent(ObjectNode message) {
    return message.has("tool_calls")
        || (message.path("role").stringValue("").equals("assistant")
            && prefix.equals(GenAiIndexed.PROMPT));
  }
}
