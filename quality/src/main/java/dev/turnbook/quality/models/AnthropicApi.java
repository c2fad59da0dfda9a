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
  @Override
  public String path() {
    return "/v1/messages";
  }

  @Override
  public Map<String, String> headers(String apiKey) {
    return Map.of("x-api-key", apiKey, "anthropic-version", "2023-06-01");
  }

  @Override
  public ObjectNode body(ModelRequest request) {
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
      body.putObject("output_config")
          .putObject("format")
          .put("type", "json_schema")
          .set("schema", request.answerSchema());
    }
    return body;
  }

  @Override
  public ModelReply read(JsonNode answer) throws ModelFailure {
    if (!answer.path("content").isArray()) {
      throw ModelApi.ofAnotherApi();
    }
    StringBuilder text = new StringBuilder();
    List<ModelReply.ToolCall> calls = new ArrayList<>();
    for (JsonNode block : answer.path("content")) {
      text.append(block.path("text").stringValue(""));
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
            .mapToLong(field -> usage.path(field).longValue(0))
            .sum();
    ModelReply reply =
        new ModelReply(
            text.toString(),
            calls,
            new ModelReply.Tokens(input, usage.path("output_tokens").longValue(0)));
    return switch (answer.path("stop_reason").stringValue("")) {
      case "refusal" -> throw ModelApi.refused(reply.tokens());
      case "max_tokens", "model_context_window_exceeded" -> throw ModelApi.cutOff(reply);
      default -> reply;
    };
  }

  private static void add(ModelRequest.Answered answered, ArrayNode messages) {
    ArrayNode said = messages.addObject().put("role", "assistant").putArray("content");
    if (!answered.reply().text().isBlank()) {
      said.addObject().put("type", "text").put("text", answered.reply().text());
    }
    ArrayNode results = Json.OWN.createArrayNode();
    for (int i = 0; i < answered.results().size(); i++) {
      ModelReply.ToolCall call = answered.reply().toolCalls().get(i);
      said.addObject()
          .put("type", "tool_use")
          .put("id", call.id())
          .put("name", call.name())
          .set("input", call.arguments());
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
