package dev.turnbook.application.files;

import java.io.IOException;

/**
 * Finds the end of an entry that is not valid JSON. Its brackets or quotes may be what is wrong, so
 * the file's layout counts too.
 */
final class BrokenEntry {
  private final FileText text;
  private final boolean inArray;
  private final String firstName;
  private final long firstLine;
  private final boolean isList;
  private final boolean isBracketed;
  private final boolean sharesLine;

  /** Whether the entry's opening bracket ends a line, as in indented JSON. */
  private final boolean isSpread;

  /** Lines that are indented further than this belong to the entry. */
  private final long margin;

  private int depth;
  private boolean inString;
  private boolean escaped;
  private int lastSign;
  private long lastLine;

  /**
   * The text must stand at the entry's start.
   *
   * @param isList whether the entry is an array, and not a line that only begins like one
   * @param usualName the first key of the last good entry, or empty text
   * @param usualIndent the indent of the last good entry, or -1
   */
  BrokenEntry(FileText text, boolean inArray, boolean isList, String usualName, long usualIndent)
      throws IOException {
    this.text = text;
    this.inArray = inArray;
    firstName = usualName.isEmpty() && text.peek(0) == '{' ? firstName(text) : usualName;
    firstLine = text.line();
    this.isList = isList;
    isBracketed = isList || text.peek(0) == '{';
    sharesLine = !text.isAtLineStart();
    isSpread = isBracketed && FileText.isLineEnd(text.peek(1));
    margin =
        isBracketed
            ? Math.max(isSpread ? text.indent() : text.column(), usualIndent)
            : usualIndent < 0 ? Long.MAX_VALUE : usualIndent;
  }

  /** Moves the text past the entry, and returns the entry's last line. */
  long skip() throws IOException {
    do {
      pass();
    } while (text.peek(0) != FileText.END && !endsByBrackets() && !endsByLayout());
    if (isBracketed && text.peek(0) == (isList ? ']' : '}') && (!isList || depth > 0)) {
      pass();
    }
    return lastLine;
  }

  private void pass() throws IOException {
    int next = text.peek(0);
    if (!FileText.isBlank(next)) {
      lastSign = next;
      lastLine = text.line();
    }
    if (inString) {
      inString = !FileText.isLineEnd(next) && (escaped || next != '"');
      escaped = inString && !escaped && next == '\\';
    } else {
      inString = next == '"';
      depth += next == '{' || next == '[' ? 1 : next == '}' || next == ']' ? -1 : 0;
    }
    text.skip(1);
  }

  private boolean endsByBrackets() throws IOException {
    if (!inArray || inString || depth != 0) {
      return false;
    }
    if (text.peek(0) != ',') {
      return text.peek(0) == ']';
    }
    int following = text.peek(text.pastBlanks(1));
    return following == '{' || (sharesLine && !(isBracketed && following == '"'));
  }

  private boolean endsByLayout() throws IOException {
    int next = text.peek(0);
    boolean beginsLine = text.line() > firstLine && text.isAtLineStart() && !FileText.isBlank(next);
    if (beginsLine && text.indent() <= margin && (!isSpread || "{}[]".indexOf(next) >= 0)) {
      return true;
    }
    return next == '{'
        && (beginsLine || (inArray && lastSign == ','))
        && !firstName.isEmpty()
        && firstName(text).equals(firstName);
  }

  /** The first key of the object that the text stands at, however it is quoted. */
  static String firstName(FileText text) throws IOException {
    int ahead = text.pastBlanks(1);
    ahead += text.peek(ahead) == '"' || text.peek(ahead) == '\'' ? 1 : 0;
    StringBuilder name = new StringBuilder();
    for (; Character.isLetter(text.peek(ahead)) || text.peek(ahead) == '_'; ahead++) {
      name.appendCodePoint(text.peek(ahead));
    }
    return name.toString();
  }
}
