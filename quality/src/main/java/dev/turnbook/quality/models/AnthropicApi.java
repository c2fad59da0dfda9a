package dev.turnbook.quality.models;

import dev.turnbook.shared.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Anthropic's Messages API. */
final class AnthropicApi implements ModelApi {
  /** An answer's schema may have none of these, so whoever reads the answer must check them. */
  private static final List<String> UNSUPPORTED_BOUNDS =
      List.of(
          "minimum",
          "maximum",
          "exclusiveMinimum",
          "exclusiveMaximum",
          "multipleOf",
          "minLength",
          "maxLength",
          "minItems",
          "maxItems",
          "uniqueItems");

  @Override
  public String chatUrl(String baseUrl) {
    return versioned(baseUrl) + "/messages";
  }

  @Override
  public String modelsUrl(String baseUrl) {
    return versioned(baseUrl) + "/models?limit=1000";
  }

  @Override
  public Map<String, String> headers(String apiKey) {
    return Map.of("x-api-key", apiKey, "anthropic-version", "2023-06-01");
  }

  @Override
  public ObjectNode body(ModelRequest request, String baseUrl) {
    ObjectNode body = Json.OWN.createObjectNode();
    body.put("model", request.model()).put("max_tokens", request.maxOutputTokens());
    body.put("system", request.instructions());
    ArrayNode messages = body.putArray("messages");
    for (ModelRequest.Turn turn : request.turns()) {
      if (turn instanceof ModelRequest.Asked asked) {
        messages.addObject().put("role", "user").put("content", asked.text());
      } else if (turn instanceof ModelRequest.Answered answered) {
        add(answered, messages);
      }
    }
    for (ModelRequest.Tool tool : request.tools()) {
      body.withArrayProperty("tools")
          .addObject()
          .put("name", tool.name())
          .put("description", tool.description())
          .set("input_schema", tool.parameters());
    }
    if (request.answerSchema() != null) {
      JsonNode schema = request.answerSchema().deepCopy();
      removeBounds(schema);
      body.putObject("output_config")
          .putObject("format")
          .put("type", "json_schema")
          .set("schema", schema);
    }
    return body;
  }

  @Override
  public ModelReply read(JsonNode answer) throws ModelFailure {
    if (!answer.path("content").isArray()) {
      throw ModelApi.ofAnotherApi();
    }

    List<ModelReply.ToolCall> calls = new ArrayList<>();
    for (JsonNode block : answer.path("content")) {

      if (block.path("type").stringValue("").equals("tool_use")) {
        calls.add(
            new ModelReply.ToolCall(
                block.path("id").stringValue(""),
                block.path("name").stringValue(""),
                block.path("input")));
      }
    }
    JsonNode usage = answer.path("usage");
    long input =
        Stream.of("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")
            .mapToLong(field -> ModelReply.Tokens.count(usage.path(field)))
            .sum();
    ModelReply reply =
        new ModelReply(
            ModelApi.textOf(answer.path("content")),
            calls,
            new ModelReply.Tokens(input, ModelReply.Tokens.count(usage.path("output_tokens"))),
            answer.path("content"));
    return switch (answer.path("stop_reason").stringValue("")) {
      case "refusal" -> throw ModelApi.refused(reply.tokens());
      case "max_tokens", "model_context_window_exceeded" -> throw ModelApi.cutOff(reply);
      default -> reply;
    };
  }

  private static String versioned(String baseUrl) {
    return baseUrl.endsWith("/v1") ? baseUrl : baseUrl + "/v1";
  }

  private static void removeBounds(JsonNode schema) {
    if (schema instanceof ObjectNode object) {
      object.remove(UNSUPPORTED_BOUNDS);
      removeBounds(object.path("items"));
      Stream.of("properties", "anyOf", "$defs")
          .flatMap(field -> object.path(field).valueStream())
          .forEach(AnthropicApi::removeBounds);
    }
  }

  /** Thinking blocks must go back unchanged and in their order, and blank text is refused. */
  private static ArrayNode blocks(ModelReply reply) {
    ArrayNode blocks = Json.OWN.createArrayNode();
    if (reply.original().isArray()) {
      reply.original().forEach(blocks::add);
    } else {
      blocks.addObject().put("type", "text").put("text", reply.text());
      for (ModelReply.ToolCall call : reply.toolCalls()) {
        blocks
            .addObject()
            .put("type", "tool_use")
            .put("id", call.id())
            .put("name", call.name())
            .set("input", call.arguments());
      }
    }
    return blocks.removeIf(
        block -> block.has("text") && block.get("text").stringValue("").isBlank());
  }

  private static void add(ModelRequest.Answered answered, ArrayNode messages) {
    messages.addObject().put("role", "assistant").set("content", blocks(answered.reply()));
    ArrayNode results = Json.OWN.createArrayNode();
    for (int i = 0; i < answered.results().size(); i++) {
      ModelReply.ToolCall call = answered.reply().toolCalls().get(i);

      results
          .addObject()
          .put("type", "tool_result")
          .put("tool_use_id", call.id())
          .put("content", answered.results().get(i));
    }
    if (!results.isEmpty()) {
      messages.addObject().put("role", "user").set("content", results);
    }
  }
}
