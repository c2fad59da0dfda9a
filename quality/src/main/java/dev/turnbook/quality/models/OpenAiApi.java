package dev.turnbook.quality.models;

import dev.turnbook.reader.shape.JsonText;
import dev.turnbook.shared.json.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** Chat Completions, which OpenAI and many other servers speak. */
final class OpenAiApi implements ModelApi {
  /** OpenAI's reasoning models refuse the old name, while Ollama ignores the new one. */
  private static final String OLD_LIMIT = "max_tokens";

  private static final String NEW_LIMIT = "max_completion_tokens";
  private static final Pattern TAKES_NEW_LIMIT =
      Pattern.compile("(?i)https://([\\w.-]+\\.)?(api\\.openai\\.com|openai\\.azure\\.com)(/.*)?");

  /** Where DeepSeek, llama.cpp and OpenRouter put the reasoning that they want back. */
  private static final List<String> REASONING = List.of("reasoning_content", "reasoning_details");

  /** Where Gemini puts the signature of a tool call. */
  private static final String CALL_EXTRAS = "extra_content";

  /** A server without a parser for its model's reasoning leaves that in the text. */
  private static final Pattern THOUGHTS = Pattern.compile("(?s)\\A\\s*+<think>.*?</think>\\s*+");

  @Override
  public String chatUrl(String baseUrl) {
    return baseUrl + "/chat/completions";
  }

  @Override
  public String modelsUrl(String baseUrl) {
    return baseUrl + "/models";
  }

  @Override
  public Map<String, String> headers(String apiKey) {
    return Map.of("Authorization", "Bearer " + apiKey);
  }

  @Override
  public ObjectNode body(ModelRequest request, String baseUrl) {
    ObjectNode body = Json.OWN.createObjectNode();
    body.put("model", request.model());
    body.put(
        TAKES_NEW_LIMIT.matcher(baseUrl).matches() ? NEW_LIMIT : OLD_LIMIT,
        request.maxOutputTokens());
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

  /** A gateway of any name may lead to OpenAI. */
  @Override
  public Optional<ObjectNode> corrected(ObjectNode body, JsonNode error) {
    if (!body.has(OLD_LIMIT)
        || !error.path("code").stringValue("").equals("unsupported_parameter")
        || !error.path("param").stringValue("").equals(OLD_LIMIT)) {
      return Optional.empty();
    }
    ObjectNode renamed = body.deepCopy();
    return Optional.of(renamed.set(NEW_LIMIT, renamed.remove(OLD_LIMIT)));
  }

  @Override
  public ModelReply read(JsonNode answer) throws ModelFailure {
    JsonNode choice = answer.path("choices").path(0);
    JsonNode message = choice.path("message");
    if (!answer.path("choices").isArray()) {
      throw ModelApi.ofAnotherApi();
    }
    JsonNode usage = answer.path("usage");
    JsonNode calls = message.path("tool_calls");
    ModelReply reply =
        new ModelReply(
            THOUGHTS.matcher(text(message.path("content"))).replaceFirst(""),
            IntStream.range(0, calls.size()).mapToObj(i -> toolCall(calls.path(i), i)).toList(),
            new ModelReply.Tokens(
                ModelReply.Tokens.count(usage.path("prompt_tokens")),
                ModelReply.Tokens.count(usage.path("completion_tokens"))),
            message);
    String end = choice.path("finish_reason").stringValue("");
    if (end.equals("content_filter")
        || !message.path("refusal").stringValue("").isEmpty()
        || message.path("content").valueStream().anyMatch(part -> part.hasNonNull("refusal"))) {
      throw ModelApi.refused(reply.tokens());
    }
    if (end.equals("error")) {
      throw new ModelFailure(
          ModelFailure.Kind.PASSING,
          "The provider failed while the model wrote",
          reply.tokens(),
          null);
    }
    if (end.equals("length")) {
      throw ModelApi.cutOff(reply);
    }
    if (!message.isObject()) {
      throw reply.unusable("has no message");
    }
    return reply;
  }

  private static void add(ModelRequest.Answered answered, ArrayNode messages) {
    ObjectNode said = messages.addObject().put("role", "assistant");
    said.put("content", answered.reply().text());
    JsonNode original = answered.reply().original();
    REASONING.forEach(field -> copy(field, original, said));
    for (int i = 0; i < answered.results().size(); i++) {
      ModelReply.ToolCall call = answered.reply().toolCalls().get(i);
      ObjectNode called = said.withArrayProperty("tool_calls").addObject();
      copy(CALL_EXTRAS, original.path("tool_calls").path(i), called);
      called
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

  private static void copy(String field, JsonNode from, ObjectNode to) {
    if (from.hasNonNull(field)) {
      to.set(field, from.get(field));
    }
  }

  private static String text(JsonNode content) {
    return content.isArray() ? ModelApi.textOf(content) : content.stringValue("");
  }

  /** Some servers give a call no id, or an empty text where it has no arguments. */
  private static ModelReply.ToolCall toolCall(JsonNode call, int index) {
    JsonNode written = call.path("function").path("arguments");
    JsonNode arguments =
        written.isString() && written.stringValue().isBlank()
            ? Json.OWN.createObjectNode()
            : JsonText.embedded(written);
    String id = call.path("id").stringValue("");
    return new ModelReply.ToolCall(
        id.isEmpty() ? "call_" + index : id,
        call.path("function").path("name").stringValue(""),
        arguments.isObject() ? arguments : MissingNode.getInstance());
  }
}
