package dev.turnbook.reader.shape;

import dev.turnbook.shared.message.Role;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** Finds what was said in a value that an app passed to a function or got from it. */
public final class AppValues {
  /**
   * The keys that may hold the user's message, likeliest first, in lower case and without
   * underscores.
   */
  private static final List<String> QUESTION_KEYS =
      keys(
          "usermessage usermsg newmessage userinput userquery userquestion usertext userprompt"
              + " question message query querystr utterance input inputtext text prompt content msg"
              + " task inputs request body kwargs args");

  /** Text under these is more likely a printed object than something that a user pasted. */
  private static final List<String> OBJECT_KEYS = keys("task inputs request body kwargs");

  /** Keys for what goes to a model or comes from it beside the user's message and the reply. */
  private static final List<String> ASIDE_KEYS =
      keys(
          "context documents docs passages history chathistory system systemprompt instruction"
              + " instructions template persona trajectory reasoning rationale thought confidence");

  private static final List<String> REPLY_KEYS =
      keys(
          "finalanswer finaloutput finalresponse assistantmessage answer reply response outputtext"
              + " output outputs text content completion generation message result");

  private static final List<String> RESPONSE_KEYS =
      List.of("usage", "usageMetadata", "usage_metadata", "choices", "candidates");

  private AppValues() {}

  /**
   * The messages in a value. Empty if it is neither text nor messages, and has neither under a
   * usual key.
   */
  public static List<Utterance> read(JsonNode value, Role speaker) {
    return read(value, speaker, false);
  }

  /**
   * Like {@link #read}, for a value that was parsed from printed text. Text inside it is not parsed
   * again.
   */
  static List<Utterance> readUnpacked(JsonNode value, Role speaker) {
    return read(value, speaker, true);
  }

  private static List<Utterance> read(JsonNode value, Role speaker, boolean unpacked) {
    if (value.isString() || value.isNumber()) {
      String text = value.asString();
      List<Utterance> inside =
          unpacked && !PrintedValues.isOpaque(text) ? null : MachineText.ofField(text, speaker);
      return inside != null ? inside : text(text, speaker);
    }
    String streamed = speaker == Role.ASSISTANT ? StreamFrames.words(value) : null;
    if (streamed != null) {
      return text(streamed, speaker);
    }
    if (!MessageShapes.holdsMessages(value) && !isTextBlocks(value)) {
      return value.isArray() && value.size() == 1
          ? read(value.get(0), speaker, unpacked)
          : underUsualKey(value, speaker, unpacked);
    }
    List<Utterance> messages = MessageShapes.read(value, speaker);
    boolean onlyHistory =
        speaker == Role.USER
            && value.has("messages")
            && (messages.isEmpty() || messages.get(messages.size() - 1).isAnswer());
    List<Utterance> beside = onlyHistory ? underUsualKey(value, speaker, unpacked) : List.of();
    return beside.isEmpty() ? messages : beside;
  }

  /** A message of this text, taken literally. Empty for blank text. */
  public static List<Utterance> text(String text, Role speaker) {
    List<Piece> words = Pieces.words(StringNode.valueOf(text));
    return words.isEmpty() ? List.of() : List.of(new Utterance(speaker, words, false));
  }

  /** Whether a model's output is its provider's response, and not JSON that the model wrote. */
  public static boolean isResponse(JsonNode output) {
    return MessageShapes.holdsMessages(output)
        || StreamFrames.words(output) != null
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

  /** The prompt of a text completion's request. A request with messages is returned as it is. */
  public static JsonNode flatPrompt(JsonNode request) {
    JsonNode prompt = request.isArray() ? request : Pieces.first(request, "prompt", "prompts");
    JsonNode text = prompt.isArray() && prompt.size() == 1 ? prompt.path(0) : prompt;
    return text.isString() && !request.hasNonNull("messages") ? text : request;
  }

  /** A function's arguments that are text, without those that are plainly no question. */
  public static List<String> textArguments(JsonNode input) {
    JsonNode arguments = arguments(input);
    Stream<JsonNode> values =
        arguments.isArray()
            ? arguments.valueStream()
            : arguments
                .propertyStream()
                .filter(each -> !isAside(each.getKey()))
                .map(Map.Entry::getValue);
    return values.filter(JsonNode::isString).map(text -> text.stringValue().strip()).toList();
  }

  /** Whether this is a list of blocks that name no type, as Bedrock's and Gemini's. */
  static boolean isTextBlocks(JsonNode value) {
    return value.isArray()
        && !value.isEmpty()
        && value
            .valueStream()
            .allMatch(block -> block.size() == 1 && block.path("text").isString());
  }

  static boolean isAside(String key) {
    return ASIDE_KEYS.contains(plain(key));
  }

  /** The likeliest of these keys to hold the words, if any is usual. */
  static @Nullable String usualKey(Set<String> keys, Role speaker) {
    return usualKeys(speaker).stream()
        .flatMap(usual -> keys.stream().filter(key -> plain(key).equals(usual)))
        .findFirst()
        .orElse(null);
  }

  private static List<String> usualKeys(Role speaker) {
    return speaker == Role.USER ? QUESTION_KEYS : REPLY_KEYS;
  }

  private static String plain(String key) {
    return key.replace("_", "").toLowerCase(Locale.ROOT);
  }

  private static List<Utterance> underUsualKey(JsonNode object, Role speaker, boolean unpacked) {
    Map<String, JsonNode> byKey = new HashMap<>();
    for (Map.Entry<String, JsonNode> entry : object.properties()) {
      byKey.put(plain(entry.getKey()), entry.getValue());
    }
    for (String key : usualKeys(speaker)) {
      JsonNode value = byKey.get(key);
      if (value == null) {
        continue;
      }
      JsonNode printed =
          !unpacked && OBJECT_KEYS.contains(key)
              ? PrintedValues.parse(value.stringValue(""))
              : null;
      List<Utterance> said =
          printed != null ? readUnpacked(printed, speaker) : read(value, speaker, unpacked);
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
