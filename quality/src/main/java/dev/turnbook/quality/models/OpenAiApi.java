package dev.turnbook.quality.models;

import dev.turnbook.reader.shape.JsonText;
import dev.turnbook.shared.json.Json;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** Chat Completions, which OpenAI and many other servers speak. */
final class OpenAiApi implements ModelApi {
  @Override
  public String path() {
    return "/chat/completions";
  }

  @Override
  public Map<String, String> headers(String apiKey) {
    return Map.of("Authorization", "Bearer " + apiKey);
  }

  @Override
  public ObjectNode body(ModelRequest request) {
    ObjectNode body = Json.OWN.createObjectNode();
    body.put("model", request.model()).put("max_completion_tokens", request.maxOutputTokens());
    ArrayNode messages = body.putArray("messages");
    messages.addObject().put("role", "system").put("content", request.instructions());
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
          .put("type", "function")
          .putObject("function")
          .put("name", tool.name())
          .put("description", tool.description())
          .set("parameters", tool.parameters());
    }
    if (request.answerSchema() != null) {
      body.putObject("response_format")
          .put("type", "json_schema")
          .putObject("json_schema")
          .put("name", "answer")
          .put("strict", true)
          .set("schema", request.answerSchema());
    }
    return body;
  }

  @Override
  public ModelReply read(JsonNode answer) throws ModelFailure {
    JsonNode choice = answer.path("choices").path(0);
    JsonNode message = choice.path("message");
    if (!message.isObject()) {
      throw ModelApi.ofAnotherApi();
    }
    JsonNode usage = answer.path("usage");
    ModelReply reply =
        new ModelReply(
            message.path("content").stringValue(""),
            message.path("tool_calls").valueStream().map(OpenAiApi::toolCall).toList(),
            new ModelReply.Tokens(
                usage.path("prompt_tokens").longValue(0),
                usage.path("completion_tokens").longValue(0)));
    String end = choice.path("finish_reason").stringValue("");
    if (end.equals("content_filter") || !message.path("refusal").stringValue("").isEmpty()) {
      throw ModelApi.refused(reply.tokens());
    }
    if (end.equals("length")) {
      throw ModelApi.cutOff(reply);
    }
    return reply;
  }

  private static void add(ModelRequest.Answered answered, ArrayNode messages) {
    ObjectNode said = messages.addObject().put("role", "assistant");
    said.put("content", answered.reply().text());
    for (int i = 0; i < answered.results().size(); i++) {
      ModelReply.ToolCall call = answered.reply().toolCalls().get(i);
      said.withArrayProperty("tool_calls")
          .addObject()
          .put("id", call.id())
          .put("type", "function")
          .putObject("function")
          .put("name", call.name())
          .put("arguments", call.arguments().isObject() ? call.arguments().toString() : "{}");
      messages
          .addObject()
          .put("role", "tool")
          .put("tool_call_id", call.id())
          .put("content", answered.results().get(i));
    }
  }

  private static ModelReply.ToolCall toolCall(JsonNode call) {
    JsonNode arguments = JsonText.embedded(call.path("function").path("arguments"));
    return new ModelReply.ToolCall(
        call.path("id").stringValue(""),
        call.path("function").path("name").stringValue(""),
        arguments.isObject() ? arguments : MissingNode.getInstance());
  }
}
