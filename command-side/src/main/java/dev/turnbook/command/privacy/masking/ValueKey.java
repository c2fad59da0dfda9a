package dev.turnbook.command.privacy.masking;

import dev.turnbook.reader.naming.ChatNames;
import dev.turnbook.reader.naming.TestMarks;
import dev.turnbook.reader.span.Editions;
import dev.turnbook.reader.span.SpanMetadata;
import java.util.regex.Pattern;

/**
 * The key that a value stands under. Some keys, such as a chat id's, exempt their value from
 * masking.
 */
record ValueKey(String key, Level level) {
  static final ValueKey NONE = new ValueKey("", Level.NESTED);

  private static final int LONGEST_KEY = 200;
  private static final Pattern LINK_KEY =
      Pattern.compile("(?i)(tool[._]?(calls?|use)([._]\\d+)?|(^|[._])call|trace|span)[._]?id$");
  private static final Pattern LINK = Pattern.compile("\\w[\\w.:|-]{0,199}");
  private static final Pattern COUNT_KEY = Pattern.compile("(?i)tokens|token_?count|usage");
  private static final Pattern COUNT = Pattern.compile("\\d{1,9}");
  private static final Pattern TIME_KEY =
      Pattern.compile(
          "(?i:time(stamp)?|created|unix_?nano|duration|[._](at|ms|ns|ts))$|At$|Ms$|^"
              + Pattern.quote(Editions.EDITION)
              + "$");
  private static final Pattern TIME =
      Pattern.compile("(\\d{1,9}|1\\d{9}(\\d{3}){0,3})(\\.\\d{1,9})?");
  private static final Pattern FIELD_NAME =
      Pattern.compile("[A-Za-z_]++(?:\\.(?:[A-Za-z_]++|\\d{1,4}+))*+");

  enum Level {
    ATTRIBUTE,
    METADATA,
    NESTED
  }

  static ValueKey attribute(String key) {
    return new ValueKey(key, Level.ATTRIBUTE);
  }

  ValueKey child(String name) {
    return new ValueKey(
        name, level == Level.ATTRIBUTE && key.equals("metadata") ? Level.METADATA : Level.NESTED);
  }

  /** The key for an array's items. They count as nested, since an array names no chat. */
  ValueKey item() {
    return new ValueKey(key, Level.NESTED);
  }

  /**
   * Chat ids and test ids are never masked: that would separate a chat from its transcript or test.
   */
  boolean namesChatOrTest() {
    String inMetadata = level == Level.ATTRIBUTE ? SpanMetadata.keyOf(key) : key;
    return level != Level.NESTED
        && (ChatNames.isKey(key)
            || TestMarks.isKey(key)
            || (inMetadata != null
                && (ChatNames.isMetadataKey(inMetadata) || TestMarks.isKey(inMetadata))));
  }

  /** Whether both the key and the value's form say that it is an id, a token count or a time. */
  boolean holdsBookkeeping(String value) {
    return key.length() <= LONGEST_KEY
        && ((LINK.matcher(value).matches() && LINK_KEY.matcher(key).find())
            || (COUNT.matcher(value).matches() && COUNT_KEY.matcher(key).find())
            || (TIME.matcher(value).matches() && TIME_KEY.matcher(key).find()));
  }

  /** The end of the key, which can say what a bare number is, as in {@code customer_ssn}. */
  String hint() {
    return key.substring(Math.max(0, key.length() - LONGEST_KEY));
  }

  /** An object with a field of this name is a tool call or its result, and its id links the two. */
  static boolean marksToolCall(String name) {
    return name.equals("arguments") || name.equals("args") || name.equals("function");
  }

  /** Whether an object with this {@code type} is a tool call or its result. */
  static boolean isToolCallType(String type) {
    return type.startsWith("tool_call") || type.equals("tool_use") || type.startsWith("function");
  }

  /**
   * Whether a key is structure, such as {@code gen_ai.prompt.0.content}. Other keys may hold
   * personal data, and are masked.
   */
  static boolean isFieldName(String name) {
    return name.length() <= LONGEST_KEY && FIELD_NAME.matcher(name).matches();
  }
}
