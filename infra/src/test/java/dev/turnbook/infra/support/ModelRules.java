package dev.turnbook.infra.support;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The rules of the two providers' published APIs that a request breaks. */
final class ModelRules {
  private static final Set<String> OPENAI_FIELDS =
      Set.of(
          "model",
          "messages",
          "max_tokens",
          "max_completion_tokens",
          "tools",
          "tool_choice",
          "response_format",
          "temperature");
  private static final Set<String> ANTHROPIC_FIELDS =
      Set.of(
          "model",
          "messages",
          "max_tokens",
          "system",
          "tools",
          "tool_choice",
          "output_config",
          "temperature");
  private static final Set<String> ANTHROPIC_KEYWORDS =
      Set.of(
          "type",
          "properties",
          "required",
          "additionalProperties",
          "items",
          "enum",
          "const",
          "anyOf",
          "description",
          "title",
          "format",
          "$defs",
          "$ref");

  private final List<String> broken = new ArrayList<>();

  private ModelRules(JsonNode request, Set<String> fields) {
    require(fields.containsAll(request.propertyNames()), "only known fields");
    require(!request.path("model").stringValue("").isEmpty(), "a model");
    require(!request.path("messages").isEmpty(), "messages");
    require(!request.has("tools") || !request.get("tools").isEmpty(), "no empty list of tools");
  }

  static List<String> ofOpenAi(JsonNode request) {
    ModelRules rules = new ModelRules(request, OPENAI_FIELDS);
    rules.require(
        request.has("max_tokens") != request.has("max_completion_tokens"), "one limit of tokens");
    for (JsonNode tool : request.path("tools")) {
      rules.require(is(tool, "type", "function"), "tools that are functions");
      rules.tool(tool.at("/function/name"), tool.at("/function/parameters"));
    }
    if (request.has("response_format")) {
      JsonNode format = request.at("/response_format/json_schema");
      rules.require(
          format.path("name").isString() && is(format.path("schema"), "type", "object"),
          "a named schema of an object");
      if (format.path("strict").booleanValue(false)) {
        rules.schema(format.path("schema"), true);
      }
    }
    Set<String> unanswered = new HashSet<>();
    for (JsonNode message : request.path("messages")) {
      if (is(message, "role", "tool")) {
        rules.require(
            unanswered.remove(message.path("tool_call_id").stringValue("")),
            "a call for each result");
      } else {
        rules.require(unanswered.isEmpty(), "a result for each call");
      }
      rules.require(
          message.path("content").isString() || message.has("tool_calls"),
          "content in each message");
      for (JsonNode call : message.path("tool_calls")) {
        rules.require(call.at("/function/arguments").isString(), "arguments as a string");
        unanswered.add(call.path("id").stringValue(""));
      }
    }
    rules.require(unanswered.isEmpty(), "a result for each call");
    return rules.broken;
  }

  static List<String> ofAnthropic(JsonNode request) {
    ModelRules rules = new ModelRules(request, ANTHROPIC_FIELDS);
    rules.require(request.path("max_tokens").intValue(0) > 0, "max_tokens");
    request.path("tools").forEach(tool -> rules.tool(tool.path("name"), tool.path("input_schema")));
    if (request.has("output_config")) {
      rules.require(
          is(request.at("/output_config/format"), "type", "json_schema"),
          "a format of json_schema");
      rules.schema(request.at("/output_config/format/schema"), false);
    }
    Set<String> calls = Set.of();
    for (JsonNode message : request.path("messages")) {
      JsonNode content = message.path("content");
      rules.require(
          is(message, "role", "user") || is(message, "role", "assistant"),
          "no other role than user and assistant");
      rules.require(
          !content.isEmpty() || !content.stringValue("").isBlank(), "content in each message");
      rules.require(
          calls.equals(values(content, "tool_result", "tool_use_id")),
          "results that match the calls before");
      rules.require(
          values(content, "text", "text").stream().noneMatch(String::isBlank), "no blank text");
      rules.require(
          !values(content, "thinking", "signature").contains(""), "a signature on thinking");
      calls = values(content, "tool_use", "id");
      rules.require(calls.isEmpty() || request.has("tools"), "tools beside their calls");
    }
    rules.require(calls.isEmpty(), "a result for each call");
    return rules.broken;
  }

  private void tool(JsonNode name, JsonNode parameters) {
    require(name.stringValue("").matches("[\\w-]{1,64}"), "a plain name for each tool");
    require(is(parameters, "type", "object"), "an object as a tool's parameters");
  }

  private void schema(JsonNode schema, boolean ofOpenAi) {
    require(
        ofOpenAi || ANTHROPIC_KEYWORDS.containsAll(schema.propertyNames()),
        "only supported keywords in a schema");
    if (is(schema, "type", "object")) {
      require(
          !schema.path("additionalProperties").booleanValue(true), "closed objects in a schema");
      Set<String> required =
          schema.path("required").valueStream().map(JsonNode::asString).collect(Collectors.toSet());
      require(
          !ofOpenAi || required.containsAll(schema.path("properties").propertyNames()),
          "every property to be required");
    }
    Stream.of("properties", "anyOf", "$defs")
        .flatMap(field -> schema.path(field).valueStream())
        .forEach(inner -> schema(inner, ofOpenAi));
    schema.optional("items").ifPresent(items -> schema(items, ofOpenAi));
  }

  private void require(boolean holds, String rule) {
    if (!holds) {
      broken.add("The provider wants " + rule);
    }
  }

  private static Set<String> values(JsonNode blocks, String type, String field) {
    return blocks
        .valueStream()
        .filter(block -> is(block, "type", type))
        .map(block -> block.path(field).stringValue(""))
        .collect(Collectors.toSet());
  }

  private static boolean is(JsonNode node, String field, String value) {
    return node.path(field).stringValue("").equals(value);
  }
}
