package dev.turnbook.reader.shape;

import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.message.Part;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Keeps base64 out of what is shown. The raw span still holds it. */
public final class InlineData {
  private static final String MARK = ";base64,";
  private static final int LONGEST_HEADER = 200;

  /** Base64 outside a data URL or a media block must be this long, or it may be a name or a key. */
  private static final int SHORTEST_BARE = 64;

  /** How common formats begin, in base64. */
  private static final Map<String, String> SIGNATURES =
      Map.of(
          "iVBORw0KGgo", "image/png",
          "/9j/", "image/jpeg",
          "R0lGOD", "image/gif",
          "JVBERi0", "application/pdf",
          "SUQz", "audio/mpeg",
          "T2dnUw", "audio/ogg",
          "UklGR", "application/octet-stream"); // WAV or WebP.

  private InlineData() {}

  /** The value, with a {@code blob} part wherever it held data. The original is not changed. */
  public static JsonNode withoutBytes(JsonNode value) {
    if (value.isString()) {
      return ofText(value);
    }
    if (value instanceof SharedMessage shared) {
      return shared.withoutBytes(() -> ofObject(shared));
    }
    if (value instanceof ObjectNode object) {
      return ofObject(object);
    }
    JsonNode result = value;
    for (int i = 0; i < value.size(); i++) {
      JsonNode item = withoutBytes(value.get(i));
      if (differs(item, value.get(i))) {
        result = differs(result, value) ? result : copy((ArrayNode) value);
        ((ArrayNode) result).set(i, item);
      }
    }
    return result;
  }

  /** The text, with a note such as {@code [image/png, 68 bytes]} wherever it held data. */
  public static String withoutBytes(String text) {
    if (!mayHoldData(text)) {
      return text;
    }
    StringBuilder shown = null;
    int copied = 0;
    for (int start = 0; start < text.length(); ) {
      int end = endOfRun(text, start);
      int header = end > start ? headerBefore(text, start, copied) : -1;
      String type =
          header >= 0
              ? typeInHeader(text, header)
              : end - start >= SHORTEST_BARE ? signature(text, start) : null;
      if (type != null) {
        shown = shown == null ? new StringBuilder() : shown;
        shown.append(text, copied, header >= 0 ? header : start);
        shown
            .append('[')
            .append(type)
            .append(", ")
            .append(size(text, start, end))
            .append(" bytes]");
        copied = end;
      }
      start = end + 1;
    }
    return shown == null ? text : shown.append(text, copied, text.length()).toString();
  }

  /** Whether all of a media block's source is base64, bare or in a data URL. */
  static boolean isData(String source) {
    int start = dataStart(source);
    return !source.isEmpty() && (start > 0 || endOfRun(source, 0) == source.length());
  }

  static int size(String data) {
    return size(data, dataStart(data), data.length());
  }

  /** From a data URL's header, else null. */
  static @Nullable String mediaType(String source) {
    return dataStart(source) > 0 ? typeInHeader(source, 0) : null;
  }

  /** A first test that is much quicker than looking at each character. */
  private static boolean mayHoldData(String text) {
    if (hasLongWord(text)) {
      for (String signature : SIGNATURES.keySet()) {
        if (text.contains(signature)) {
          return true;
        }
      }
    }
    return text.contains(MARK);
  }

  /**
   * Whether any word is long enough to be base64. It skips from space to space, so prose is quick.
   */
  private static boolean hasLongWord(String text) {
    for (int from = 0; from + SHORTEST_BARE <= text.length(); ) {
      int space = text.lastIndexOf(' ', from + SHORTEST_BARE - 1);
      if (space < from) {
        return true;
      }
      from = space + 1;
    }
    return false;
  }

  private static JsonNode ofText(JsonNode value) {
    String text = value.stringValue();
    String type = mediaType(text);
    if (type != null && endOfRun(text, dataStart(text)) == text.length()) {
      return Json.OWN.valueToTree(new Part.Blob(MediaBlocks.modality(type), type, size(text)));
    }
    String shown = withoutBytes(text);
    return shown.equals(text) ? value : StringNode.valueOf(shown);
  }

  private static JsonNode ofObject(ObjectNode sent) {
    ObjectNode object = holdsData(sent) ? asBlob(sent) : sent;
    ObjectNode result = object;
    for (Map.Entry<String, JsonNode> entry : object.properties()) {
      JsonNode item = withoutBytes(entry.getValue());
      if (differs(item, entry.getValue())) {
        result = differs(result, object) ? result : object.objectNode().setAll(object);
        result.set(entry.getKey(), item);
      }
    }
    return result;
  }

  /**
   * A tool's own {@code {type: "file", content: "hello"}} is no media, so a media type, a long
   * source or the type "blob" is needed too.
   */
  private static boolean holdsData(ObjectNode object) {
    if (!MediaBlocks.isMedia(object)) {
      return false;
    }
    String source = MediaBlocks.source(object).stringValue("");
    return isData(source)
        && MediaBlocks.read(object) instanceof Part.Blob blob
        && (blob.mimeType() != null
            || source.length() >= SHORTEST_BARE
            || Pieces.type(object).equals("blob"));
  }

  /** The block's other fields, such as a file name, stay. */
  private static ObjectNode asBlob(ObjectNode block) {
    ObjectNode blob = block.objectNode().setAll(block);
    blob.remove(MediaBlocks.sourceKey(block));
    return blob.setAll(Json.OWN.<ObjectNode>valueToTree(MediaBlocks.read(block)));
  }

  private static ArrayNode copy(ArrayNode array) {
    return array.arrayNode().addAll(array);
  }

  @SuppressWarnings("ReferenceEquality") // An unchanged value is the same node.
  private static boolean differs(JsonNode one, JsonNode other) {
    return one != other;
  }

  /** Where the base64 of a data URL begins. Zero for other text. */
  private static int dataStart(String text) {
    int mark =
        text.startsWith("data:")
            ? text.substring(0, Math.min(text.length(), LONGEST_HEADER)).indexOf(MARK)
            : -1;
    return mark < 0 ? 0 : mark + MARK.length();
  }

  private static int headerBefore(String text, int start, int earliest) {
    if (!text.startsWith(MARK, start - MARK.length())) {
      return -1;
    }
    int from = Math.max(earliest, start - LONGEST_HEADER);
    int found = text.substring(from, start).lastIndexOf("data:");
    return found < 0 ? -1 : from + found;
  }

  private static String typeInHeader(String text, int header) {
    String type = text.substring(header + "data:".length(), text.indexOf(';', header));
    return type.isBlank() ? "application/octet-stream" : type;
  }

  private static @Nullable String signature(String text, int start) {
    for (Map.Entry<String, String> known : SIGNATURES.entrySet()) {
      if (text.startsWith(known.getKey(), start)) {
        return known.getValue();
      }
    }
    return null;
  }

  private static int size(String text, int start, int end) {
    int last = end;
    while (last > start && text.charAt(last - 1) == '=') {
      last--;
    }
    return (int) ((last - start) * 3L / 4);
  }

  private static int endOfRun(String text, int start) {
    int end = start;
    while (end < text.length() && isBase64(text.charAt(end))) {
      end++;
    }
    return end;
  }

  /** Google's Python client writes the URL-safe alphabet. */
  private static boolean isBase64(char c) {
    return (c >= 'a' && c <= 'z')
        || (c >= 'A' && c <= 'Z')
        || (c >= '/' && c <= '9')
        || c == '+'
        || c == '='
        || c == '-'
        || c == '_';
  }
}
