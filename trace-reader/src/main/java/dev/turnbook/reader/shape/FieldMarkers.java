package dev.turnbook.reader.shape;

import dev.turnbook.shared.message.Role;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** DSPy's messages, in which each field of a signature follows a line {@code [[ ## name ## ]]}. */
final class FieldMarkers {
  private static final Pattern MARKER = Pattern.compile("(?m)^\\[\\[ ## (\\w{1,80}) ## ]]");
  private static final String INSTRUCTION = "\n\nRespond with ";

  private FieldMarkers() {}

  /**
   * The text of the field with a usual name, else of the last field that is no context or
   * reasoning. Null for text without markers.
   */
  static @Nullable String words(String text, Role speaker) {
    Matcher marker = MARKER.matcher(text);
    if (!marker.lookingAt()) {
      return null;
    }
    Map<String, String> fields = new LinkedHashMap<>();
    int instruction = speaker == Role.USER ? text.lastIndexOf(INSTRUCTION) : -1;
    for (boolean more = true; more; ) {
      String name = marker.group(1);
      int start = marker.end();
      more = marker.find();
      int end = more ? marker.start() : instruction >= start ? instruction : text.length();
      fields.putIfAbsent(name, text.substring(start, end).strip());
    }
    if (fields.containsKey("next_tool_name")) {
      return ""; // A step of ReAct, which says nothing to the user.
    }
    fields
        .entrySet()
        .removeIf(each -> each.getValue().isEmpty() || AppValues.isAside(each.getKey()));
    String usual = AppValues.usualKey(fields.keySet(), speaker);
    return usual != null
        ? fields.get(usual)
        : fields.values().stream().reduce((earlier, later) -> later).orElse(null);
  }
}
