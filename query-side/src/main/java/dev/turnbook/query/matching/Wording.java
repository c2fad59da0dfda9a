package dev.turnbook.query.matching;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.shared.payload.Sha256;
import java.nio.ByteBuffer;
import java.text.Normalizer;
import org.jspecify.annotations.Nullable;

/** Fingerprints of text, which are equal when texts differ only in white space or Unicode form. */
final class Wording {
  /** Stands for no text. */
  static final long NONE = 0;

  private Wording() {}

  static long of(@Nullable String text) {
    if (text == null) {
      return NONE;
    }
    StringBuilder plain = new StringBuilder(text.length());
    boolean spaceOwed = false;
    String composed = Normalizer.normalize(text, Normalizer.Form.NFC);
    for (int i = 0; i < composed.length(); i++) {
      char c = composed.charAt(i);
      if (Character.isWhitespace(c) || Character.isSpaceChar(c)) {
        spaceOwed = !plain.isEmpty();
      } else {
        if (spaceOwed) {
          plain.append(' ');
        }
        plain.append(c);
        spaceOwed = false;
      }
    }
    return plain.isEmpty()
        ? NONE
        : ByteBuffer.wrap(Sha256.of(plain.toString().getBytes(UTF_8))).getLong() | 1;
  }
}
