package dev.turnbook.query.projection.matching;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.shared.payload.Sha256;
import java.nio.ByteBuffer;
import java.text.Normalizer;
import org.jspecify.annotations.Nullable;

/** Fingerprints of text, which are equal when texts differ only in white space or Unicode form. */
final class TextFingerprint {
  /** Stands for no text. */
  static final long NONE = 0;

  private TextFingerprint() {}

  static long of(@Nullable String text) {
    if (text == null) {
      return NONE;
    }
    boolean ascii = text.getBytes(UTF_8).length == text.length();
    char[] chars = (ascii ? text : Normalizer.normalize(text, Normalizer.Form.NFC)).toCharArray();
    int length = 0;
    boolean spaceOwed = false;
    for (char c : chars) {
      if (c == ' '
          || ((c < ' ' || c > '~') && (Character.isWhitespace(c) || Character.isSpaceChar(c)))) {
        spaceOwed = length > 0;
      } else {
        if (spaceOwed) {
          chars[length++] = ' ';
        }
        chars[length++] = c;
        spaceOwed = false;
      }
    }
    return length == 0
        ? NONE
        : ByteBuffer.wrap(Sha256.of(new String(chars, 0, length).getBytes(UTF_8))).getLong() | 1;
  }
}
