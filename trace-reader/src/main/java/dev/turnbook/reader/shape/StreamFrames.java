package dev.turnbook.reader.shape;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Joins the words of a streamed reply that was recorded frame by frame: as server-sent events, as
 * lines of JSON, as the AI SDK's numbered lines, or as a list of chunks.
 */
final class StreamFrames {
  private static final Pattern SSE_FIELD = Pattern.compile("(data|event|id|retry|): ?");
  private static final Pattern NUMBERED = Pattern.compile("[0-9a-k]:[\"{\\[]");

  /** The types of frames that carry the reply, once lower-cased and without punctuation. */
  private static final Pattern SPOKEN =
      Pattern.compile(
          "|(agent|assistant|ai|run|responseoutput|chatcompletion)?"
              + "(text|token|message|content|answer|response|completion|stream|delta|chunk)"
              + "(block|message)?(delta|chunk|content|generation)?");

  private static final Pattern PUNCTUATION = Pattern.compile("[^a-z]");

  /** Where providers put a frame's words. Apps' own frames follow. */
  private static final List<String> WORDS =
      List.of(
          "/choices/0/delta/content",
          "/choices/0/text",
          "/delta/text",
          "/delta/content",
          "/delta/message/content/text",
          "/contentBlockDelta/delta/text",
          "/event/contentBlockDelta/delta/text",
          "/message/content",
          "/token/text",
          "/delta",
          "/textDelta",
          "/content",
          "/text",
          "/token",
          "/chunk",
          "/answer",
          "/response",
          "/completion",
          "/data/content",
          "/data/text",
          "/data");

  private static final List<String> STREAM_KEYS =
      List.of("delta", "textDelta", "token", "chunk", "contentBlockDelta", "candidates");

  private final StringBuilder words = new StringBuilder();
  private int pieces;
  private boolean isStream;

  private StreamFrames() {}

  /**
   * The reply's words. Null unless the text is frames, and empty if they hold no words or were cut.
   */
  static @Nullable String words(String text) {
    if (SSE_FIELD.matcher(text).lookingAt()) {
      return new StreamFrames().ofEvents(text);
    }
    boolean numbered = NUMBERED.matcher(text).lookingAt();
    return (numbered || text.startsWith("{\"")) && text.contains(numbered ? "\n" : "\n{\"")
        ? new StreamFrames().ofLines(text, numbered)
        : null;
  }

  /** Like {@link #words(String)}, for the list of chunks that a generator yielded. */
  static @Nullable String words(JsonNode list) {
    if (!list.isArray() || list.isEmpty() || list.valueStream().anyMatch(StreamFrames::isMessage)) {
      return null;
    }
    if (list.valueStream().allMatch(JsonNode::isString)) {
      return words(String.join("", list.valueStream().map(JsonNode::stringValue).toList()));
    }
    if (list.size() < 2 || list.valueStream().noneMatch(frame -> marksAStream(frame))) {
      return null;
    }
    StreamFrames frames = new StreamFrames();
    list.forEach(frame -> frames.add(frame, ""));
    return frames.words.toString();
  }

  /**
   * Tells a history from a stream. LangChain may keep a history's replies as chunks, but the user's
   * messages are there too.
   */
  private static boolean isMessage(JsonNode item) {
    return item.has("role") || Pieces.type(item).toLowerCase(Locale.ROOT).startsWith("human");
  }

  private @Nullable String ofEvents(String text) {
    String event = "";
    boolean followsData = false;
    boolean cut = false;
    for (String line : (Iterable<String>) text.lines()::iterator) {
      Matcher field = SSE_FIELD.matcher(line);
      if (line.isEmpty()) {
        event = "";
        followsData = false;
      } else if (!field.lookingAt()) {
        return null;
      } else if (field.group(1).equals("event")) {
        event = line.substring(field.end());
      } else if (field.group(1).equals("data")) {
        String data = line.substring(field.end());
        JsonText.Decoded decoded = JsonText.decode(data);
        JsonNode printed = data.startsWith("{'") ? PrintedValues.parse(data) : null;
        JsonNode frame = printed != null ? printed : decoded.value();
        cut |= decoded.cut() || (printed == null && data.startsWith("{'"));
        isStream |= frame.isObject() || data.equals("[DONE]");
        if (frame.isContainer()) {
          add(frame, event);
        } else if (!data.equals("[DONE]") && isSpoken(event)) {
          append((followsData ? "\n" : "") + frame.stringValue(data));
          followsData = true;
        }
      }
    }
    if (!isStream && (pieces < 2 || !text.endsWith("\n\n"))) {
      return null;
    }
    return cut ? "" : words.toString();
  }

  private @Nullable String ofLines(String text, boolean numbered) {
    for (String line : (Iterable<String>) text.lines().filter(each -> !each.isBlank())::iterator) {
      if (numbered && !NUMBERED.matcher(line).lookingAt()) {
        return null;
      }
      JsonText.Decoded decoded = JsonText.decode(numbered ? line.substring(2) : line);
      JsonNode frame = decoded.value();
      if (decoded.cut()) {
        return isStream ? "" : null;
      } else if (!numbered && !frame.isObject()) {
        return null;
      } else if (!numbered) {
        isStream |= marksAStream(frame);
        add(frame, "");
      } else if (line.startsWith("0:\"")) {
        isStream |= pieces > 0;
        append(frame.stringValue(""));
      } else if (frame.has("toolCallId")) {
        startOver();
      } else {
        isStream |= frame.has("finishReason");
      }
    }
    return isStream ? words.toString() : null;
  }

  /**
   * Whether a frame shows that this is a stream. Lines of JSON may also be data that a user asked
   * for.
   */
  private static boolean marksAStream(JsonNode frame) {
    String type = type(frame, "");
    return frame.at("/choices/0").has("delta")
        || frame.at("/event").has("contentBlockDelta")
        || (frame.has("done") && (frame.has("response") || frame.has("message")))
        || (frame.size() == 1 && STREAM_KEYS.stream().anyMatch(frame::has))
        || frame.path("candidates").path(0).has("content")
        || (isSpoken(type)
            && Stream.of("delta", "chunk", "token", "generation", "textmessage")
                .anyMatch(plain(type)::contains));
  }

  private void add(JsonNode frame, String event) {
    String type = type(frame, event);
    if (usesTool(frame, type)) {
      startOver();
    } else if (isSpoken(type) && frame.at("/choices/0/index").intValue(0) == 0) {
      append(wordsOf(frame));
    }
  }

  private static String wordsOf(JsonNode frame) {
    JsonNode parts =
        (frame.has("candidates") ? frame.at("/candidates/0") : frame).at("/content/parts");
    StringBuilder text = new StringBuilder();
    for (JsonNode part : parts) {
      text.append(Pieces.isTrue(part.path("thought")) ? "" : part.path("text").stringValue(""));
    }
    for (int i = 0; text.isEmpty() && i < WORDS.size(); i++) {
      text.append(frame.at(WORDS.get(i)).stringValue(""));
    }
    return text.toString();
  }

  private static boolean usesTool(JsonNode frame, String type) {
    return plain(type).contains("tool")
        || plain(type).contains("functioncall")
        || !frame.at("/choices/0/delta/tool_calls").isEmpty()
        || Pieces.type(frame.path("content_block")).endsWith("tool_use");
  }

  /** What was said before a tool ran is no part of the reply. */
  private void startOver() {
    words.setLength(0);
    pieces = 0;
  }

  /**
   * Adds a frame's words, unless they repeat the whole reply, as the last frame of some streams
   * does.
   */
  private void append(String piece) {
    if (!piece.isEmpty() && (pieces < 2 || !piece.contentEquals(words))) {
      words.append(piece);
      pieces++;
    }
  }

  private static String type(JsonNode frame, String event) {
    return Pieces.first(frame, "type", "event_type", "event").stringValue(event);
  }

  private static boolean isSpoken(String type) {
    return SPOKEN.matcher(plain(type)).matches();
  }

  private static String plain(String type) {
    return PUNCTUATION.matcher(type.toLowerCase(Locale.ROOT)).replaceAll("");
  }
}
