package dev.turnbook.application.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CodingErrorAction;
import java.util.Arrays;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.Charsets;
import org.apache.commons.io.input.BOMInputStream;

/**
 * A cursor in a file's text. It can look ahead without moving, so a pipe need not be read twice.
 */
final class FileText {
  static final int END = -1;

  /**
   * Replaces bytes that cannot be decoded. JSON allows it nowhere, so they spoil only their own
   * entry.
   */
  static final char UNDECODABLE = 0x1A;

  private static final char BYTE_ORDER_MARK = 0xFEFF;

  private final Reader in;
  private char[] buffer = new char[8192];
  private int position;
  private int limit;
  private long line = 1;
  private long column;
  private long indent;

  FileText(InputStream bytes) throws IOException {
    in = decoded(bytes);
  }

  /** Decodes as UTF-8, or as UTF-16 after its byte order mark. */
  static Reader decoded(InputStream bytes) throws IOException {
    BOMInputStream marked =
        BOMInputStream.builder()
            .setInputStream(bytes)
            .setByteOrderMarks(ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get();
    return new InputStreamReader(
        marked,
        Charsets.toCharset(marked.getBOMCharsetName(), UTF_8)
            .newDecoder()
            .onMalformedInput(CodingErrorAction.REPLACE)
            .replaceWith(String.valueOf(UNDECODABLE)));
  }

  /** Counted from 1. */
  long line() {
    return line;
  }

  /** How many characters of this line were passed. */
  long column() {
    return column;
  }

  /** How many blanks this line begins with. */
  long indent() {
    return indent;
  }

  boolean isAtLineStart() {
    return column == indent;
  }

  /** The character this far ahead, or {@link #END}. */
  int peek(int ahead) throws IOException {
    while (position + ahead >= limit) {
      if (limit == buffer.length) {
        limit -= position;
        buffer = Arrays.copyOfRange(buffer, position, position + Math.max(8192, limit * 2));
        position = 0;
      }
      int read = in.read(buffer, limit, buffer.length - limit);
      if (read == END) {
        return END;
      }
      limit += read;
    }
    return buffer[position + ahead];
  }

  /** How far ahead the first character that is not blank is, at or after {@code from}. */
  int pastBlanks(int from) throws IOException {
    int ahead = from;
    while (isBlank(peek(ahead))) {
      ahead++;
    }
    return ahead;
  }

  void skip(int count) throws IOException {
    for (int i = 0; i < count && peek(0) != END; i++) {
      int passed = peek(0);
      if (passed == '\n' || (passed == '\r' && peek(1) != '\n')) {
        line++;
        column = 0;
        indent = 0;
      } else if (passed != BYTE_ORDER_MARK) {
        indent += isAtLineStart() && isBlank(passed) ? 1 : 0;
        column++;
      }
      position++;
    }
  }

  /** The text from here on. Reading it does not move the cursor. */
  Reader ahead() {
    return new Reader() {
      private int read;

      @Override
      public int read(char[] into, int offset, int wanted) throws IOException {
        if (peek(read) == END) {
          return END;
        }
        int count = Math.min(wanted, limit - position - read);
        System.arraycopy(buffer, position + read, into, offset, count);
        read += count;
        return count;
      }

      @Override
      public void close() {}
    };
  }

  static boolean isLineEnd(int character) {
    return character == '\n' || character == '\r' || character == END;
  }

  /** Files that were joined have byte order marks between their entries. */
  static boolean isBlank(int character) {
    return " \t\r\n".indexOf(character) >= 0 || character == BYTE_ORDER_MARK;
  }
}
