package dev.turnbook.api.mcp;

import dev.turnbook.shared.json.Json;

/** Measures values as an answer spells them, in bytes of UTF-8. */
final class AnswerSizes {
  private AnswerSizes() {}

  static int of(Object value) {
    return Json.OWN.writeValueAsBytes(value).length;
  }

  /** The longest start of a text whose JSON string fits. It never ends inside a character. */
  static String startOf(String text, int bytes) {
    int fits = 0;
    int tooLong = Math.min(text.length(), bytes) + 1;
    while (tooLong - fits > 1) {
      int middle = (fits + tooLong) / 2;
      if (of(text.substring(0, middle)) <= bytes) {
        fits = middle;
      } else {
        tooLong = middle;
      }
    }
    boolean splitsPair =
        fits > 0
            && fits < text.length()
            && Character.isSurrogatePair(text.charAt(fits - 1), text.charAt(fits));
    return text.substring(0, splitsPair ? fits - 1 : fits);
  }
}
