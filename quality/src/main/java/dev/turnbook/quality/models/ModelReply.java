package dev.turnbook.quality.models;

import dev.turnbook.shared.json.Json;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/**
 * A whole reply of a model.
 *
 * @param original the provider's own form of it, whose reasoning must go back with tools' results
 */
public record ModelReply(String text, List<ToolCall> toolCalls, Tokens tokens, JsonNode original) {
  private static final Pattern FENCED = Pattern.compile("(?s)\\s*+```(?:json)?(.*)```\\s*+");

  public ModelReply(String text, List<ToolCall> toolCalls, Tokens tokens) {
    this(text, toolCalls, tokens, MissingNode.getInstance());
  }

  /** {@code arguments} is a missing node where the model wrote no JSON. */
  public record ToolCall(String id, String name, JsonNode arguments) {}

  /** As the provider counted them. Both are 0 where it gave no count. */
  public record Tokens(long input, long output) {
    public static final Tokens NONE = new Tokens(0, 0);

    /** A count that cannot be true is none, so that it can give nothing back to a budget. */
    static long count(JsonNode field) {
      return Math.max(0, field.intValue(0));
    }

    public long total() {
      return input + output;
    }

    public Tokens plus(Tokens other) {
      return new Tokens(input + other.input, output + other.output);
    }
  }

  /** The text as a JSON object. Servers that ignore a schema often put a code fence around it. */
  public JsonNode json() throws ModelFailure {
    Matcher fenced = FENCED.matcher(text);
    try {
      JsonNode json = Json.INPUT.readTree(fenced.matches() ? fenced.group(1) : text);
      if (json.isObject()) {
        return json;
      }
      throw unusable("is no JSON object");
    } catch (JacksonException | NumberFormatException e) {
      throw unusable("is not valid JSON");
    }
  }

  /** {@code how} completes "The model's answer", and must not quote it. */
  public ModelFailure unusable(String how) {
    return new ModelFailure(
        ModelFailure.Kind.BAD_ANSWER, "The model's answer " + how, tokens, null);
  }
}
