package dev.turnbook.reader.dialect;

import dev.turnbook.reader.shape.BlockLists;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A tool's span that gives its arguments and its result as GenAI messages, as Strands does: in an
 * event each, or as the one part of its input and output messages.
 */
record GenAiToolMessages(SpanFields fields) implements Dialect {
  static @Nullable Dialect recognise(SpanFields span) {
    return span.has(KeyFamily.GEN_AI) && GenAiAttributes.toolName(span) != null
        ? new GenAiToolMessages(span)
        : null;
  }

  @Override
  public @Nullable JsonNode input(Activity activity) {
    if (activity != Activity.TOOL) {
      return null;
    }
    SpanFields message = fields.lastEvent("gen_ai.tool.message");
    return message != null
        ? message.json("content")
        : firstPart(GenAiAttributes.INPUT).get("arguments");
  }

  @Override
  public @Nullable JsonNode output(Activity activity) {
    if (activity != Activity.TOOL) {
      return null;
    }
    SpanFields choice = fields.lastEvent("gen_ai.choice");
    JsonNode content =
        choice != null ? choice.json("message") : firstPart(GenAiAttributes.OUTPUT).get("response");
    return content == null ? null : BlockLists.toolResult(content);
  }

  /** A tool that returns a failure may leave its span's status OK. */
  @Override
  public @Nullable String error() {
    if (!"error".equals(fields.nameOrId("gen_ai.tool.status"))) {
      return null;
    }
    String thrown = new SpanStatus(fields).error();
    if (thrown != null) {
      return thrown;
    }
    JsonNode result = output(Activity.TOOL);
    return result == null || result.stringValue("").isBlank() ? "error" : result.stringValue();
  }

  private JsonNode firstPart(String key) {
    return GenAiAttributes.withMessages(fields).at(key).path(0).path("parts").path(0);
  }
}
