package dev.turnbook.reader.shape;

import dev.turnbook.shared.message.Role;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** Finds what was said in a value that an app passed to a function or got from it. */
public final class AppValues {
  /** The likeliest first, in lower case and without underscores. */
  private static final List<String> QUESTION_KEYS =
      keys(
          "usermessage newmessage userinput userquery usertext userprompt question message query"
              + " utterance input inputtext text prompt content msg inputs request body kwargs args");

  private static final List<String> REPLY_KEYS =
      keys(
          "finalanswer finaloutput finalresponse assistantmessage answer reply response outputtext"
              + " output outputs text content completion generation message result");

  private static final List<String> RESPONSE_KEYS =
      List.of("usage", "usageMetadata", "usage_metadata", "choices", "candidates");

  private AppValues() {}

  /** Empty when the value is neither text nor messages, and holds them under no usual key. */
  public static List<Utterance> read(JsonNode value, Role speaker) {
    if (value.isString() || value.isNumber()) {
      return text(value.asString(), speaker);
    }
    if (!MessageShapes.holdsMessages(value)) {
      return value.isArray() && value.size() == 1
          ? read(value.get(0), speaker)
          : underUsualKey(value, speaker);
    }
    List<Utterance> messages = MessageShapes.read(value, speaker);
    boolean onlyHistory =
        speaker == Role.USER
            && value.has("messages")
            && (messages.isEmpty() || messages.get(messages.size() - 1).isAnswer());
    List<Utterance> beside = onlyHistory ? underUsualKey(value, speaker) : List.of();
    return beside.isEmpty() ? messages : beside;
  }

  /** Text as typed, whatever it looks like. */
  public static List<Utterance> text(String text, Role speaker) {
    List<Piece> words = Pieces.words(StringNode.valueOf(text));
    return words.isEmpty() ? List.of() : List.of(new Utterance(speaker, words, false));
  }

  /** Whether a model's output is its provider's response, and not JSON that the model wrote. */
  public static boolean isResponse(JsonNode output) {
    return MessageShapes.holdsMessages(output)
        || RESPONSE_KEYS.stream().map(output::path).anyMatch(AppValues::holdsObjects);
  }

  /** Takes a decorated function's arguments out of {@code {args, kwargs}}. */
  public static JsonNode arguments(JsonNode value) {
    JsonNode args = value.path("args");
    JsonNode kwargs = value.path("kwargs");
    if (!args.isArray() || value.size() != (kwargs.isObject() ? 2 : 1)) {
      return value;
    }
    if (args.isEmpty()) {
      return kwargs.isObject() ? kwargs : value;
    }
    if (!kwargs.isEmpty()) {
      return value;
    }
    return args.size() == 1 ? args.get(0) : args;
  }

  private static List<Utterance> underUsualKey(JsonNode object, Role speaker) {
    Map<String, JsonNode> byKey = new HashMap<>();
    for (Map.Entry<String, JsonNode> entry : object.properties()) {
      byKey.put(entry.getKey().replace("_", "").toLowerCase(Locale.ROOT), entry.getValue());
    }
    for (String key : speaker == Role.USER ? QUESTION_KEYS : REPLY_KEYS) {
      JsonNode value = byKey.get(key);
      List<Utterance> said = value == null ? List.of() : read(value, speaker);
      if (!said.isEmpty()) {
        return said;
      }
    }
    return List.of();
  }

  private static boolean holdsObjects(JsonNode value) {
    return value.isObject()
        || (value.isArray() && value.valueStream().allMatch(JsonNode::isObject));
  }

  private static List<String> keys(String spaced) {
    return List.of(spaced.split(" "));
  }
}
